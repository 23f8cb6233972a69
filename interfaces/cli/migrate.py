from interfaces.cli.output import say


def command() -> None:
    """Bring the database to this release's schema.

    SQLite does this by itself, after a backup. With PostgreSQL, stop the workers and back it up first.
    """
    from storage.database.connection import Database
    from storage.database.schema import REVISIONS, migrate
    from workers.settings.loading import load_settings

    database = Database(load_settings().database_url)
    before, after = migrate(database), REVISIONS[-1]
    change = "is already at" if before == after else f"went from {before} to" if before else "was set up at"
    say(f"{database} {change} schema {after}.")
