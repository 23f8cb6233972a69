"""A site's robots.txt (RFC 9309), and a bounded cache of them."""

import re
import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from importlib.metadata import version

from protego import Protego

PRODUCT = f"Ringkas/{version('ringkas')}"
MAX_ROBOTS_BYTES = 512 * 1024
MAX_CRAWL_DELAY = 60.0
KEEP_SECONDS = 3600.0
KEEP_HOSTS = 1024

_GROUP_LINE = re.compile(
    r"\s*(?:user.?agent|allow|di[a-z]{3,6}w)\b", re.IGNORECASE
)  # "disallow" gets misspelt
_DELAY_LINE = re.compile(r"\s*crawl.delay\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Robots:
    rules: Protego
    agent: str
    crawl_delay: float

    def allows(self, url: str) -> bool:
        return self.rules.can_fetch(url, self.agent)


def read_robots(body: bytes, user_agent: str | None) -> Robots:
    # An agreed user agent may have a group of its own. Without one, a group that names us still applies.
    agent = f"{user_agent} {PRODUCT}" if user_agent else PRODUCT
    lines = body.decode("utf-8-sig", "replace").splitlines()
    # Protego ends a list of user agents at any other line, but under RFC 9309 only a rule ends it.
    rules = Protego.parse("\n".join(filter(_GROUP_LINE.match, lines)))
    delay = Protego.parse(
        "\n".join(line for line in lines if _GROUP_LINE.match(line) or _DELAY_LINE.match(line))
    )
    return Robots(rules, agent, min(max(0.0, delay.crawl_delay(agent) or 0.0), MAX_CRAWL_DELAY))


class RobotsCache:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: dict[Hashable, tuple[float, Robots]] = {}

    def get(self, key: Hashable, fetch: Callable[[], Robots]) -> Robots:
        """The kept rules, or fresh ones. A failure to fetch is not kept."""
        kept = self._kept.get(key)
        if kept and time.monotonic() - kept[0] < KEEP_SECONDS:
            return kept[1]
        robots = fetch()
        with self._lock:
            self._kept.pop(key, None)
            self._kept[key] = (time.monotonic(), robots)
            if len(self._kept) > KEEP_HOSTS:
                del self._kept[next(iter(self._kept))]
        return robots
