"""One line for each event, plain or JSON, with no secret and no control character in it."""

import json
import logging
import re
from datetime import datetime

from ringkas.messages import map_text
from storage.filters import time_zone
from workers.display.controls import one_line, printable
from workers.settings.root import Settings

log = logging.getLogger("ringkas")

_PASSWORD = re.compile(r"(?<=://)([^/\s:@]{0,200}):[^/\s]{1,500}@")
_SECRET_PARAMETER = re.compile(
    r"([?&][\w.-]{0,40}(?:key|token|secret|pass|auth|sig)[\w.-]{0,40}=)[^&\s]+", re.I
)


def redact(text: str) -> str:
    """Hide the passwords and keys in any URL."""
    return map_text(lambda part: _SECRET_PARAMETER.sub(r"\1***", _PASSWORD.sub(r"\1:***@", part)), text)


def event(message: str, level: int = logging.INFO, **facts: object) -> None:
    log.log(level, message, extra={"facts": facts})


class _Formatter(logging.Formatter):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.as_json = settings.log_format == "json"
        self.zone = time_zone(settings.timezone)

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, self.zone).isoformat(timespec="seconds")
        message = redact(record.getMessage())
        facts = {
            name: redact(value) if isinstance(value, str) else value
            for name, value in getattr(record, "facts", {}).items()
        }
        trace = redact(self.formatException(record.exc_info)) if record.exc_info else None
        if self.as_json:
            line = {"time": time, "level": record.levelname.lower(), "message": message, **facts}
            return json.dumps(line | {"traceback": trace} if trace else line, default=str)
        said = one_line(" ".join([message, *(f"{name}={value}" for name, value in facts.items())]))
        return f"{time} {record.levelname:<7} {said}" + (f"\n{printable(trace)}" if trace else "")


def set_up_logging(settings: Settings, *, quiet: bool = False) -> None:
    """Log to standard error: our events at the set level, and only the libraries' warnings."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(settings))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("trafilatura").setLevel(logging.CRITICAL)  # its failures are logged by the fetch stage
    log.setLevel(logging.WARNING if quiet and settings.log_level == "info" else settings.log_level.upper())
