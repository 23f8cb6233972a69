"""The user's logo, checked and scaled once for all formats."""

from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from ringkas.errors import InputError
from ringkas.messages import Message

MAX_BYTES = 10_000_000
MAX_PIXELS = 40_000_000
_BOX = 130, 46  # points
_PIXELS_PER_POINT = 5


@dataclass(frozen=True, slots=True)
class Logo:
    png: bytes
    width: float  # points
    height: float


def load_logo(path: Path) -> Logo:
    try:
        with path.open("rb") as file:
            return read_logo(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise InputError(
            "the logo {path} cannot be read: {reason}", path=path, reason=error.strerror
        ) from None


def read_logo(content: bytes) -> Logo:
    from PIL import Image, ImageOps

    too_large = InputError(Message("the logo is too large; the limits are 10 MB and 40 million pixels"))
    if len(content) > MAX_BYTES:
        raise too_large
    try:
        with Image.open(BytesIO(content), formats=["PNG", "JPEG", "GIF", "WEBP", "BMP"]) as opened:
            if opened.width * opened.height > MAX_PIXELS:
                raise too_large
            image = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise InputError(
            Message("the logo is not a PNG, JPEG, GIF, WebP or BMP image, or is damaged")
        ) from None
    image.thumbnail((_BOX[0] * _PIXELS_PER_POINT, _BOX[1] * _PIXELS_PER_POINT))
    image.save(png := BytesIO(), "PNG")
    scale = min(_BOX[0] / image.width, _BOX[1] / image.height)
    return Logo(png.getvalue(), image.width * scale, image.height * scale)
