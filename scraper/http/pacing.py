"""The wait between two requests to one site, shared by all threads of a process."""

import threading
import time

from scraper.failures import FetchError

_SWEEP_ABOVE = 1024


class Pacer:
    def __init__(self, closed: threading.Event) -> None:
        self._closed = closed
        self._lock = threading.RLock()
        self._free_at: dict[str, float] = {}

    def wait_seconds(self, site: str) -> float:
        return max(0.0, self._free_at.get(site, 0.0) - time.monotonic())

    def take_turn(self, site: str, delay: float) -> None:
        """Sleep until the site may be asked, then keep other threads off it for `delay`."""
        while not self._closed.is_set():
            with self._lock:
                wait = self.wait_seconds(site)
                if not wait:
                    self.hold(site, delay)
                    return
            self._closed.wait(wait)
        raise FetchError("stopped", "Stopped while waiting for {site}", site=site)

    def hold(self, site: str, delay: float) -> None:
        """Leave the site alone for at least `delay` seconds from now."""
        with self._lock:
            now = time.monotonic()
            if len(self._free_at) > _SWEEP_ABOVE:
                self._free_at = {other: at for other, at in self._free_at.items() if at > now}
            self._free_at[site] = max(self._free_at.get(site, 0.0), now + delay)
