"""A cron line as two fields of a form: which days, and at what time."""

import re
from dataclasses import dataclass
from datetime import time
from typing import Self

from ringkas.messages import Message

# The last three fields of a cron line.
DAYS = {
    "* * *": Message("Every day"),
    "* * 1": Message("Every Monday"),
    "* * 2": Message("Every Tuesday"),
    "* * 3": Message("Every Wednesday"),
    "* * 4": Message("Every Thursday"),
    "* * 5": Message("Every Friday"),
    "* * 6": Message("Every Saturday"),
    "* * 0": Message("Every Sunday"),
    "1 * *": Message("On the 1st of each month"),
}
NEVER = "never"


@dataclass(frozen=True)
class TimingFields:
    days: str = NEVER  # a key of DAYS, or a whole cron line that the two fields cannot express
    at: time = time(7)

    @classmethod
    def of(cls, cron: str | None) -> Self:
        found = re.fullmatch(r"([0-9]+) ([0-9]+) (.+)", cron or "")
        if found and found[3] in DAYS:
            return cls(found[3], time(int(found[2]), int(found[1])))
        return cls(cron or NEVER)

    @property
    def cron(self) -> str | None:
        if self.days in DAYS:
            return f"{self.at.minute} {self.at.hour} {self.days}"
        return None if self.days == NEVER else self.days

    @property
    def words(self) -> str:
        if self.days not in DAYS:
            return self.days
        return Message("{days}, {time}", days=DAYS[self.days], time=f"{self.at:%H:%M}")
