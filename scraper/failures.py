"""The one error that fetching and reading raise."""

from ringkas.errors import RingkasError

# Causes that may pass by themselves. Any other stays until the portal or the source's settings change.
TRANSIENT_CAUSES = frozenset({"rate_limited", "server_error", "timeout", "network", "stopped"})


class FetchError(RingkasError):
    """A feed or article could not be fetched or read. `cause` is a slug listed in docs/scraping.md."""

    def __init__(self, cause: str, message: str = "", retry_after: float | None = None) -> None:
        super().__init__(cause, message, retry_after)
        self.cause = cause
        self.message = message or cause.replace("_", " ")
        self.retry_after = retry_after
        self.transient = cause in TRANSIENT_CAUSES

    def __str__(self) -> str:
        return self.message
