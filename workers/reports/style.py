"""The colours and the font that all formats share. The font comes in a wheel, so none need be installed."""

from importlib.resources import files

INK = "#1d2733"
ACCENT = "#17456e"
MUTED = "#5c6773"
RULE = "#d5dbe1"
PANEL = "#f1f4f7"
COMPARISON = "#c98a1b"
# In charts, negative is also the darkest, so that it stands out in a black-and-white copy.
TONE_FILLS = {"positif": "#3f9d7c", "netral": "#b9c3cd", "negatif": "#b5322b"}
TONE_INKS = {"positif": "#1c7456", "netral": MUTED, "negatif": "#b5322b"}


def font_file(weight: str = "Regular") -> str:
    """`Regular` or `Semibold`."""
    return str(files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf")
