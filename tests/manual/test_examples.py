"""Runs every example in the manual. A page's examples run in order, in one folder, on the demo's articles."""

import doctest
import json
import re
import shlex
import shutil
import sqlite3
import tomllib
from contextlib import closing
from importlib.util import find_spec
from unittest.mock import patch

import pytest

from interfaces.demo.pipeline import demo_store
from tests.support import fiction
from tests.support.browser import serving
from tests.support.manual import PAGES, examples, name_of
from tests.support.manual_files import SETTINGS, write_files
from workers.context import Context
from workers.settings.loading import parse_settings

# These never end, or they reach another machine. Only their command and option names are checked.
CHECKED_ONLY = re.compile(
    r"^(run|serve|worker|scheduler|doctor|backfill|watchlists test)\b|--serve|(https?|postgresql|redis)://"
)


class Reader:
    """Follows a page as its reader would. Each public method runs a block in the language of its name."""

    def __init__(self, cli):
        self.cli = cli
        self.names = {"text": fiction.TEXT, "title": fiction.TITLE}

    def sh(self, text):
        for line in text.replace("\\\n", "").splitlines():
            self._run(line)

    def console(self, text):
        """Each line shown after a command must be in its output. `...` stands for anything."""
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
            if (output := self._run(command)) is not None:
                for part in re.split(r"\.\.\.|\n", shown):
                    assert " ".join(part.split()) in " ".join(output.split())

    def python(self, text):
        if text.startswith(">>>"):
            session = doctest.DocTestParser().get_doctest(text, self.names, "example", None, 0)
            assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session).failed
        else:
            exec(text, self.names)

    def toml(self, text):
        """A block that opens with `# NAME.toml` is that file. Any other must be valid settings."""
        if named := re.match(r"# (\S+\.toml)\n", text):
            tomllib.loads(text)
            (self.cli.home / named[1]).write_text(text)
        else:
            parse_settings(text)

    def sql(self, text):
        with closing(sqlite3.connect(self.cli.home / "ringkas.db")) as connection:
            connection.executescript(text)

    def json(self, text):
        json.loads(text)

    def _run(self, line):
        """The output of a `ringkas` or `curl` line, or None if the line is not run."""
        words, variables, stdin = shlex.split(line, comments=True), {}, ""
        while words and re.match(r"[A-Z_]+=", words[0]):
            name, _, value = words.pop(0).partition("=")
            variables[name] = value
        if words[:1] == ["echo"] and words[2:3] == ["|"]:
            stdin, words = words[1], words[3:]
        match words[2:] if words[:2] == ["uv", "run"] else words:
            case ["ringkas", *arguments, ">", file]:
                (self.cli.home / file).write_text(self._ringkas(arguments, variables, stdin) or "")
            case ["ringkas", *arguments]:
                return self._ringkas(arguments, variables, stdin)
            case ["curl", url, *options] if url.startswith("localhost:8000/"):
                return self._request(url.removeprefix("localhost:8000"), options)
            case ["python", "-m", module, *_]:
                assert find_spec(module), f"there is no module {module}"
        return None

    def _ringkas(self, arguments, variables, stdin):
        if CHECKED_ONLY.search(" ".join([*arguments, *variables.values()])):
            self.cli(*arguments, "--help")
            return None
        with patch.dict(self.cli.env, variables):
            done = self.cli(*arguments, stdin=stdin)
        return done.stdout + done.stderr

    def _request(self, path, options):
        context = Context.open()
        with closing(context.database), serving(context) as client:
            match options:
                case ["--json", body]:
                    return client.post(path, json=json.loads(body)).raise_for_status().text
                case _:
                    return client.get(path).raise_for_status().text


@pytest.fixture(scope="module")
def prepared_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")
    with demo_store(folder / "ringkas.db"):
        write_files(folder)
    (folder / "ringkas.toml").write_text(SETTINGS)
    return folder


@pytest.fixture
def reader(cli, prepared_folder, monkeypatch):
    shutil.copytree(prepared_folder, cli.home, dirs_exist_ok=True)
    monkeypatch.chdir(cli.home)
    for name in "RINGKAS_CONFIG", "RINGKAS_DATABASE_URL":
        monkeypatch.setenv(name, cli.env[name])
    return Reader(cli)


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=name_of)
def test_the_examples_work(reader, page):
    for example in examples(page):
        if example.language in {"sh", "console", "python", "toml", "sql", "json"}:
            try:
                getattr(reader, example.language)(example.text)
            except Exception as error:
                error.add_note(f"in the example at {name_of(page)}:{example.line}")
                raise
