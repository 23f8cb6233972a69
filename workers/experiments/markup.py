"""Tables as Markdown and LaTeX. Any text in them is escaped, so that it stays text."""

import re

from workers.display.controls import one_line
from workers.experiments.tables import ResultTable

_MARKDOWN_SPECIAL = re.compile(r"[\\`*_\[\]<>|&~$#@]|:(?=//)|(?<=www)\.")
_LATEX = str.maketrans(
    {character: rf"\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "`": r"\textasciigrave{}",
        "±": r"$\pm$",
        "λ": r"$\lambda$",
    }
    # At the start of a row, LaTeX would read these as part of the line break before.
    | {"[": "{[}", "*": "{*}"}
)
_ROWS_ON_A_PAGE = 40
_WIDEST_UNWRAPPED = 60  # characters


def to_markdown(table: ResultTable) -> str:
    headings, rows, numeric = table.for_reading()
    cells = [list(map(_markdown, row)) for row in (headings, *rows)]
    cells.insert(1, ["---:" if right else "---" for right in numeric])
    body = "\n".join(f"| {' | '.join(row)} |" for row in cells)
    return "\n\n".join(filter(None, (f"**{_markdown(table.title)}**", body, _markdown(table.note)))) + "\n"


def to_latex(table: ResultTable) -> str:
    """A float that shrinks to the page's width if it must, or a longtable if it is taller than a page."""
    headings, rows, numeric = table.for_reading()
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    alignment = "".join(
        "r" if right else "l" if width <= _WIDEST_UNWRAPPED else r"p{0.65\linewidth}"
        for right, width in zip(numeric, widths, strict=True)
    )
    header, *body = (" & ".join(map(_latex, row)) + r" \\" for row in (headings, *rows))
    caption = rf"\caption{{{_latex('. '.join(filter(None, (table.title, table.note))))}}}"
    if len(rows) > _ROWS_ON_A_PAGE:
        lines = [
            r"{\scriptsize\setlength{\tabcolsep}{3pt}",
            rf"\begin{{longtable}}{{{alignment}}}",
            *(rf"{caption} \\", r"\toprule", header, r"\midrule\endfirsthead"),
            *(r"\toprule", header, r"\midrule\endhead", *body, r"\bottomrule"),
            r"\end{longtable}}",
        ]
    else:
        lines = [
            r"\begin{table}[htbp]\centering",
            rf"{caption}\smallskip",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{{alignment}}}",
            *(r"\toprule", header, r"\midrule", *body, r"\bottomrule"),
            r"\end{tabular}}",
            r"\end{table}",
        ]
    return "\n".join([r"% Needs \usepackage{booktabs,graphicx,longtable}", *lines, ""])


def _markdown(text: str) -> str:
    return _MARKDOWN_SPECIAL.sub(r"\\\g<0>", one_line(text))


def _latex(text: str) -> str:
    escaped = re.sub("-(?=-)", "-{}", one_line(text).translate(_LATEX))  # Two hyphens would become a dash.
    return re.sub(r"^-(?=\d)", "$-$", escaped)
