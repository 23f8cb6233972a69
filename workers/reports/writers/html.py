"""A report as one HTML file that needs no other. The web page shows the same `report_body.html`."""

from base64 import b64encode
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from workers.reports import charts
from workers.reports.document import ReportDocument, text_of

TEMPLATES = Path(__file__).parents[1] / "templates"


def write(document: ReportDocument) -> bytes:
    logo = b64encode(document.logo.png).decode() if document.logo else None
    return render("report.html", document, logo=logo, address_of=None).encode()


def render(template: str, document: ReportDocument, **values: object) -> str:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "kind": lambda one: type(one).__name__,
        "text": lambda cell: text_of(cell, document.language),
    }
    return environment.get_template(template).render(document=document, charts=charts, **values)
