"""Keeps a running server in step with the settings file."""

import logging
from dataclasses import dataclass

from ringkas.errors import InputError
from ringkas.messages import Message
from workers.context import Context
from workers.display.logs import event, redact
from workers.settings.loading import parse_settings, read_settings_text

# The open database and the checks made on the listening address depend on these.
_FIXED_AT_START = ("database_url", "web")


@dataclass
class LiveContext:
    context: Context
    text: str | None = None  # of the settings file when it was last read; None if no file is followed
    problem: str | None = None  # why the settings in use are not those of the file

    def current(self) -> Context:
        """Reads the file at each call, which takes microseconds, and parses it only if it has changed."""
        if self.text is not None:
            try:
                self._apply(read_settings_text())
            except (InputError, OSError) as error:
                cause = redact(str(error))
                self._report(Message("the previous settings are still in use: {cause}", cause=cause))
        return self.context

    def _apply(self, text: str) -> None:
        if text == self.text and not self.problem:
            return
        old, new = self.context.settings, parse_settings(text)
        kept = {
            name: getattr(old, name) for name in _FIXED_AT_START if getattr(old, name) != getattr(new, name)
        }
        if text != self.text:
            self.text, self.context = text, Context(new.model_copy(update=kept), self.context.database)
        restart = Message("restart `ringkas serve` to apply the change to {names}", names=", ".join(kept))
        self._report(restart if kept else None)

    def _report(self, problem: str | None) -> None:
        if problem and problem != self.problem:
            event("the settings file is not in force", logging.WARNING, cause=problem)
        self.problem = problem
