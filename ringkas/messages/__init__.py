"""Text for people, written in English and translated where it is shown.

Making a message loads neither Babel nor a catalog; `ringkas.messages.language` does that.
"""

import json
from collections.abc import Callable
from typing import Any, Literal, Self

LanguageCode = Literal["en", "id"]

_JSON_START = '{"code": '


class Message(str):
    """An English string that keeps its code and parameters, so that it can be translated later.

    As in gettext, the code is the English template: `Message("there is no run {id}", id=7)`.
    `{count:,}` is written as a number of the reader's language. A parameter may itself be a message.
    """

    code: str
    plural: str | None  # the template for when the parameter `count` is not 1
    parameters: dict[str, Any]

    def __new__(cls, code: str, plural: str | None = None, /, **parameters: Any) -> Self:
        template = plural if plural and parameters["count"] != 1 else code
        message = super().__new__(cls, template.format(**parameters))
        message.code, message.plural = code, plural
        message.parameters = {
            name: value if isinstance(value, int | float | None) else str(value)
            for name, value in parameters.items()
        }
        return message

    def __str__(self) -> str:
        """Stay a message, so that `str(error)` can still be translated."""
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return deserialize, (serialize(self),)


def counted(count: int, one: str = "article", many: str | None = None) -> Message:
    """A number with its noun: `1 article`, `1,200 articles`."""
    return Message(f"{{count:,}} {one}", f"{{count:,}} {many or f'{one}s'}", count=count)


def duration(seconds: float) -> Message:
    """In the largest unit of which there are at least two."""
    if seconds >= 2 * 86_400:
        return counted(int(seconds // 86_400), "day")
    if seconds >= 2 * 3600:
        return counted(int(seconds // 3600), "hour")
    if seconds >= 2 * 60:
        return counted(int(seconds // 60), "minute")
    return Message("{seconds} s", seconds=round(seconds))


def map_text(change: Callable[[str], str], text: str) -> str:
    """Apply `change` to a plain string, or to each text parameter of a message, which stays translatable."""
    if not isinstance(text, Message):
        return change(text)
    changed = {name: map_text(change, one) for name, one in text.parameters.items() if isinstance(one, str)}
    return Message(text.code, text.plural, **text.parameters | changed)


def serialize(text: str) -> str:
    """A message as JSON. Plain text stays as it is, unless it would be mistaken for that JSON."""
    if text.startswith(_JSON_START):
        text = Message("{text}", text=text)
    return json.dumps(_as_data(text)) if isinstance(text, Message) else text


def deserialize(stored: str) -> str:
    """The reverse of `serialize`. Release 0.1.0 stored finished English, which is returned as plain text."""
    return _from_data(json.loads(stored)) if stored.startswith(_JSON_START) else stored


def _as_data(message: Message) -> dict[str, Any]:
    nested = {name: _as_data(one) for name, one in message.parameters.items() if isinstance(one, Message)}
    return {"code": message.code, "plural": message.plural, "parameters": message.parameters | nested}


def _from_data(data: dict[str, Any]) -> Message:
    nested = {name: _from_data(one) for name, one in data["parameters"].items() if isinstance(one, dict)}
    return Message(data["code"], data["plural"], **data["parameters"] | nested)
