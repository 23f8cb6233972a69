"""Extract an article's body and metadata from HTML, by a publisher's selectors or generically."""
