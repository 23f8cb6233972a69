"""The list of watchlists, and each one's dashboard with its forms for correcting hits."""

from collections import Counter
from datetime import date, timedelta
from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import APIRouter, Form, Query, Response
from pydantic import Field

from interfaces.web.charts import volume_bars
from interfaces.web.links import address
from interfaces.web.pages.view import Viewer, go_to
from interfaces.web.parameters import MAX_PAGE, AppContext, Fields, Id, Text, as_parameters
from interfaces.web.timing_fields import TimingFields
from storage.reports.clippings import Clipping
from storage.watchlists.marks import Mark
from workers.actions import tone as tone_actions
from workers.actions import watchlists as actions
from workers.actions.dashboard import Dashboard, load_cards, load_dashboard
from workers.reports.coverage import sets_passing_apart, without_passing

router = APIRouter()


class DashboardState(Fields):
    """What a dashboard shows. Its forms carry this in their address, and come back to the same place."""

    since: date | None = None
    until: date | None = None
    show: Literal["all", "negatif", "netral", "positif", "passing", "irrelevant"] = "all"
    offset: int = Field(0, ge=0)
    limit: int = Field(20, ge=1, le=MAX_PAGE)
    changed: int | None = None  # the article that was just corrected or marked


Here = Annotated[DashboardState, Query()]


def page_of(name: str) -> str:
    return f"/watchlists/{quote(name)}"


@router.get("/watchlists")
def watchlists_page(view: Viewer, context: AppContext) -> Response:
    watchlists = actions.overview(context, days=30, messages=0).watchlists
    rows = [(one, volume_bars(one.volume.groups), as_parameters(one.filters)) for one in watchlists]
    return view.render("watchlists.html", rows=rows)


@router.get("/watchlists/{name}")
def dashboard_page(view: Viewer, context: AppContext, name: str, here: Here) -> Response:
    board = load_dashboard(context, name, here.since, here.until)
    figures, listed = board.figures, _listed(board, here)
    rows, today = listed[here.offset : here.offset + here.limit], figures.made_at.date()
    hit_ids = [one.id for one in rows if isinstance(one, Clipping)]
    first, last = figures.period.since.date(), figures.period.last_day
    by_day = Counter(one.dated_at.date().isoformat() for one in figures.clippings if not one.passing)
    return view.render(
        "watchlist.html",
        board=board,
        here=here.model_copy(update={"since": first, "until": last}),
        periods={days: (today - timedelta(days - 1), today) for days in (1, 7, 30)},
        rows=[(one, isinstance(one, Mark)) for one in rows],
        next_offset=_next_offset(listed, here),
        timing=TimingFields.of,
        cards=load_cards(context, board.watchlist, hit_ids),
        bars=volume_bars(by_day, first, last),
        has_passing=sets_passing_apart(figures.total.filters),
        as_parameters=as_parameters,
        counted_by=lambda tally: as_parameters(without_passing(tally.filters)),
        respondent=view.recall("respondent"),
    )


def _listed(board: Dashboard, here: DashboardState) -> list[Clipping | Mark]:
    """An article that was just changed keeps its place, even if it no longer belongs, beside its Undo."""
    if here.show == "irrelevant":
        return list(board.marks)
    hits = [one for one in board.figures.clippings if _belongs(one, here) or one.id == here.changed]
    rows: list[Clipping | Mark] = [*hits, *(one for one in board.marks if one.article_id == here.changed)]
    return sorted(rows, key=_time_and_id, reverse=True)


def _belongs(row: Clipping | Mark, here: DashboardState) -> bool:
    if isinstance(row, Mark):
        return here.show == "irrelevant"
    return here.show in ("all", "passing" if row.passing else row.tone)


def _next_offset(listed: list[Clipping | Mark], here: DashboardState) -> int | None:
    """The next page's list no longer has the changed article, so counting it would skip another."""
    end = here.offset + here.limit
    return sum(_belongs(one, here) for one in listed[:end]) if len(listed) > end else None


def _time_and_id(row: Clipping | Mark) -> tuple[float, int]:
    return row.dated_at.timestamp(), row.article_id if isinstance(row, Mark) else row.id


@router.post("/watchlists/{name}/articles/{id}/mark")
def mark_irrelevant(context: AppContext, name: str, id: Id, here: Here) -> Response:
    actions.mark_irrelevant(context, name, id)
    return _back(name, here, id)


@router.post("/watchlists/{name}/articles/{id}/mark/{mark}/undo")
def undo_mark(context: AppContext, name: str, id: Id, mark: Id, here: Here) -> Response:
    actions.undo_mark(context, name, mark)
    return _back(name, here, id)


@router.post("/watchlists/{name}/articles/{id}/tone")
def correct_tone(
    view: Viewer,
    context: AppContext,
    name: str,
    id: Id,
    here: Here,
    respondent: Annotated[Text, Form()],
    tone: Annotated[Text, Form()],
    subject: Annotated[Text, Form()] = "",
) -> Response:
    """The form names the subject, since a colleague may have changed the watchlist's meanwhile."""
    tone_actions.correct_tone(context, id, respondent, tone, subject or None)
    response = _back(name, here, id)
    view.remember(response, "respondent", " ".join(respondent.split()))
    return response


@router.post("/watchlists/{name}/articles/{id}/tone/{correction}/undo")
def undo_tone(context: AppContext, name: str, id: Id, correction: Id, here: Here) -> Response:
    tone_actions.undo_correction(context, id, correction)
    return _back(name, here, id)


def _back(name: str, here: DashboardState, article_id: int) -> Response:
    query = here.model_dump(exclude_defaults=True) | {"changed": article_id}
    return go_to(address(page_of(name), **query) + f"#article-{article_id}")
