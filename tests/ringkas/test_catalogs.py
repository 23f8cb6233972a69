"""The catalogs match the source. A failure prints the entries to paste or to delete."""

import ast
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from babel.messages.pofile import escape
from jinja2 import Environment, nodes

from ringkas.messages import counted
from ringkas.messages.language import CATALOGS, read_catalog

ROOT = Path(__file__).parents[2]
PACKAGES = "ringkas", "scraper", "storage", "workers", "interfaces"
MECHANISM = {ROOT / "ringkas/errors.py", *CATALOGS.parent.glob("*.py")}  # these pass codes on
PLACEHOLDER = re.compile(r"{(\w+)[^}]*}")


def python_calls(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call):
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
            if name in {"Message", "counted"} or (name == "say" and isinstance(node.func, ast.Attribute)):
                yield name, [one.value if isinstance(one, ast.Constant) else None for one in node.args]
            elif str(name).endswith("Error") and node.keywords:
                codes = [one.value for one in node.args if isinstance(one, ast.Constant)]
                yield from ((name, [code]) for code in codes if "{" in str(code))


def template_calls(source):
    for node in Environment().parse(source).find_all(nodes.Call):
        if (name := getattr(node.node, "name", None)) in {"_", "counted"}:
            yield name, [one.value if isinstance(one, nodes.Const) else None for one in node.args]


@cache
def used():
    """Each message's (code, plural) in the source, with a file that has it."""
    found = {("{count:,} article", "{count:,} articles"): "counted's default"}
    for path in sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*.*")):
        if path.suffix != ".py" and "templates" not in path.parts:
            continue
        source = path.read_text("utf-8")
        if path.suffix == ".py" and not re.search(r"Message\(|Error\(|counted\(|\.say\(", source):
            continue
        for name, arguments in (python_calls if path.suffix == ".py" else template_calls)(source):
            texts = arguments[1:] if name == "counted" else arguments
            if None in texts:
                assert path in MECHANISM, f"{path}: give {name}() a plain string, not an f-string"
            elif name == "counted":
                message = counted(1, *texts)
                found[message.code, message.plural] = path.relative_to(ROOT)
            elif re.search("[A-Za-z]", PLACEHOLDER.sub("", texts[0])):  # punctuation needs no translation
                found[texts[0], texts[1] if texts[1:] else None] = path.relative_to(ROOT)
    return found


@cache
def entries(language, context=None):
    """Each (code, plural) in the catalogs, with its translation in each file that has one."""
    found = defaultdict(dict)
    for path in CATALOGS.glob(f"*.{language}.po"):
        for entry in read_catalog(path):
            key, text = (
                (entry.id, entry.string[0]) if entry.pluralizable else ((entry.id, None), entry.string)
            )
            if entry.id and text and entry.context == context:
                found[tuple(key)][path.name] = text
    return dict(found)


def as_po(code, plural):
    ending = f'msgid_plural {escape(plural)}\nmsgstr[0] ""' if plural else 'msgstr ""'
    return f"msgid {escape(code)}\n{ending}\n"


def test_every_message_is_translated_and_every_translation_is_used():
    faults = [
        f"# Translate, in {CATALOGS.relative_to(ROOT)}/AREA.id.po (from {path})\n{as_po(*key)}"
        for key, path in used().items()
        if key not in entries("id")
    ]
    for key, translations in entries("id").items():
        if key not in used():
            faults.append(f"Unused; delete from {', '.join(translations)}: {key[0]}")
        if len(set(translations.values())) > 1:
            faults.append(f"Translated in two ways; keep one of {translations}")
        faults += [
            f"Placeholders differ in {name}: {key[0]}"
            for name, text in translations.items()
            if set(PLACEHOLDER.findall(text)) != set(PLACEHOLDER.findall(key[1] or key[0]))
        ]
    print(*faults, sep="\n")
    assert not len(faults), "see the captured output"


def test_stored_codes_have_labels_in_both_languages():
    assert entries("en", "term").keys() == entries("id", "term").keys()
