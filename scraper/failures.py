"""The one error that fetching and reading raise."""

from ringkas.errors import RingkasError
from ringkas.messages import Message
from scraper.urls import redacted

# Causes that may pass by themselves. Any other stays until the portal or the source's settings change.
TRANSIENT_CAUSES = frozenset({"rate_limited", "server_error", "timeout", "network", "stopped"})


class FetchError(RingkasError):
    """A feed or article could not be fetched or read. The causes are in docs/reference/fetching.md."""

    def __init__(
        self, cause: str, text: str = "", retry_after: float | None = None, **parameters: object
    ) -> None:
        super().__init__(text or cause.replace("_", " "), **parameters)
        self.cause = cause
        self.retry_after = retry_after
        self.transient = cause in TRANSIENT_CAUSES

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.cause, str(self), self.retry_after)


def not_an_article(url: str | None, reason: str) -> FetchError:
    page = redacted(url) if url else Message("The page")
    return FetchError("not_an_article", "{page} is not an article: {reason}", page=page, reason=reason)
