"""A chart as a PNG picture."""

from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from workers.reports.charts import FONT_SIZE, WIDTH, Box, Chart, Label, Line
from workers.reports.style import INK, font_file

_SCALE = 6  # painted at twice the final size, which smooths the lines
_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}


def chart_png(chart: Chart) -> bytes:
    image = Image.new("RGB", (WIDTH * _SCALE, round(chart.height * _SCALE)), "white")
    draw, font = ImageDraw.Draw(image), ImageFont.truetype(font_file(), FONT_SIZE * _SCALE)
    for shape in chart.shapes:
        match shape:
            case Box(x, y, width, height, colour):
                draw.rectangle([edge * _SCALE for edge in (x, y, x + width, y + height)], colour)
            case Line(points, colour, thickness):
                draw.line([(x * _SCALE, y * _SCALE) for x, y in points], colour, round(thickness * _SCALE))
            case Label(x, y, text, anchor):
                draw.text((x * _SCALE, y * _SCALE), text, INK, font, _ANCHORS[anchor])
    image.reduce(2).save(file := BytesIO(), "PNG", compress_level=3)
    return file.getvalue()
