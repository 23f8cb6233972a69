"""`ringkas evaluate`: a module for each kind of result."""

import typer

from interfaces.cli.evaluate import entities, quotes, stems, stored, summaries, tone, topics

app = typer.Typer(help="Score methods side by side, on a file or on stored results.", no_args_is_help=True)
app.command("summaries")(summaries.command)
app.command("topics")(topics.command)
app.command("tone")(tone.command)
app.command("entities")(entities.command)
app.command("quotes")(quotes.command)
app.command("stems")(stems.command)
app.command("stored")(stored.command)
