import pytest
import typer
from typer.core import TyperGroup, TyperOption

from interfaces.cli.main import build_app
from ringkas.errors import InputError


def single_valued_options(command, path=()):
    for option in command.params:
        if isinstance(option, TyperOption) and not (option.multiple or option.is_flag):
            yield [*path, option.opts[0], "1", option.opts[-1], "2"]
    if isinstance(command, TyperGroup):
        for name, subcommand in command.commands.items():
            yield from single_valued_options(subcommand, (*path, name))


def test_no_option_of_any_command_drops_a_value():
    root = typer.main.get_command(build_app())
    lines = list(single_valued_options(root))
    assert len(lines) > 100
    for line in lines:
        with pytest.raises(InputError, match="takes one value here, but was given '1' and '2'"):
            root.resolve_command(typer.Context(root), line)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("summarize -n2 --sentences=4", "--sentences takes one value"),
        ("evaluate stored --shared --all-articles", "--shared or --all-articles, not both"),
    ],
)
def test_the_error_names_the_option(cli, line, message):
    assert message in cli(*line.split(), code=2).stderr


def test_the_same_value_twice_is_harmless(cli):
    assert (
        cli("summarize", "-n", 1, "-n", 1, "-m", "lead", stdin="Air naik. Warga pergi.").stdout
        == "Air naik.\n"
    )
