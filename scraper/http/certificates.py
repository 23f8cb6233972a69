"""The authorities whose certificates are trusted: certifi's, and any in the file that SSL_CERT_FILE names."""

import os
from pathlib import Path

import certifi
import pycurl

from ringkas.errors import InputError


def trusted_authorities() -> bytes:
    """As PEM. An office's own authority is added to the public ones, so that portals still work beside it."""
    public = Path(certifi.where()).read_bytes()
    if not (own := os.environ.get("SSL_CERT_FILE")):
        return public
    try:
        return public + b"\n" + Path(own).read_bytes()
    except OSError as error:
        raise InputError(f"SSL_CERT_FILE names {own}, which cannot be read: {error.strerror}") from None


def set_authorities(curl: pycurl.Curl) -> None:
    if os.environ.get("SSL_CERT_FILE"):
        curl.setopt(pycurl.CAINFO_BLOB, trusted_authorities())
    else:  # libcurl caches a file between connections, but would parse a blob for each
        curl.setopt(pycurl.CAINFO, certifi.where())
