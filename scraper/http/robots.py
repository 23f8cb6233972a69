"""A site's robots.txt (RFC 9309), and a bounded cache of them."""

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
    rules = Protego.parse(body.decode("utf-8-sig", "replace"))
    return Robots(rules, agent, min(max(0.0, rules.crawl_delay(agent) or 0.0), MAX_CRAWL_DELAY))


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
