"""The real pipeline over the sample portal, in a database of its own."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from interfaces.demo import sample_portal
from ringkas.errors import InputError
from storage.database.connection import sqlite_url
from workers.context import Context
from workers.engine.standalone import ingest_once
from workers.settings.root import Settings
from workers.settings.sources import SourceSettings

# Each sample site has a real publisher's markup. It must not have its name, since the news is fiction.
_NAMES = {"antara": "kabar-fiksi", "tribun": "warta-fiksi"}


@contextmanager
def demo_store(path: Path | None = None) -> Iterator[Context]:
    """Ingest the samples into a new SQLite file, which without `path` is deleted afterwards."""
    if path and path.exists():
        raise InputError(f"{path} exists; the demo needs a new file, so that fiction never mixes with news")
    with TemporaryDirectory(prefix="ringkas-demo-") as folder, sample_portal() as sources:
        # Constructed rather than loaded, so that no RINGKAS_ variable can point it at a real store.
        settings = Settings.model_construct(
            database_url=sqlite_url(path or Path(folder, "demo.db")),
            sources=tuple(
                SourceSettings(name=_NAMES[one.name], publisher=one.name, feeds=one.feeds, delay_seconds=0)
                for one in sources
            ),
        )
        context = Context.open(settings)
        with closing(context.database):
            ingest_once(context)
            yield context
