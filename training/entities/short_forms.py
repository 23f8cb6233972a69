"""Lists the short forms that news uses for one name only: `python -m training.entities.short_forms`."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from ringkas.entities.entity import Entity
from ringkas.entities.finder import find_entities
from ringkas.entities.keys import plain_key
from ringkas.entities.model import load_model
from ringkas.entities.regions import DATA, find_regions
from training.entities.samples import news

HEADER = "kind\tshort\tfull\n"
# The fewest articles that use a short form for the name, and the least share of its uses that they make.
_NEEDED = {"person": (25, 0.92), "organization": (3, 0.8)}
_FAMOUS = 100
# These mean one thing wherever an article explains them, and often another where none does.
_AMBIGUOUS = {
    "garuda",
    "gelora",
    "timnas",
    "dito",
    "erick",
    "shin",
    "u17",
    "u23",
    "kbri",
    "tipikor",
    "jawa",
    "smk",
}
# Spellings that no article explains.
_KNOWN = {
    "place": {
        "amerika serikat": ("as", "amerika"),
        "arab saudi": ("saudi",),
        "brasil": ("brazil",),
        "china": ("cina", "tiongkok"),
        "gaza": ("jalur gaza",),
        "hong kong": ("hongkong",),
        "indonesia": ("ri", "republik indonesia", "nkri"),
        "korea selatan": ("korsel",),
        "korea utara": ("korut",),
        "makkah": ("mekah", "mekkah"),
        "prancis": ("perancis",),
        "uni emirat arab": ("uea",),
    },
    "person": {"joko widodo": ("jokowi",), "susilo bambang yudhoyono": ("sby",)},
    "organization": {
        "manchester city": ("man city",),
        "manchester united": ("mu", "man united", "man utd"),
        "partai demokrasi indonesia perjuangan": ("pdip", "pdi p", "pdi perjuangan"),
        "kepolisian negara": ("polri",),
        "inter milan": ("inter",),
    },
}


def learn_short_forms(entities: Iterable[Entity]) -> dict[tuple[str, str], str]:
    """From the entities of many articles, the full name's key for each kind and short key."""
    meanings: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    bearers: dict[str, Counter[str]] = defaultdict(Counter)  # The people's names that hold each word.
    for entity in entities:
        full = plain_key(entity.name, entity.kind)
        for short in {plain_key(alias, entity.kind) for alias in entity.aliases} - {full}:
            meanings[entity.kind, short][full] += 1
        if entity.kind == "person" and " " in full:
            for word in set(full.split()):
                bearers[word][full] += 1

    everyday = load_model().reader.known
    found = {}
    for (kind, short), counts in meanings.items():
        if kind not in _NEEDED or len(short) < 3 - (kind == "organization"):
            continue
        full, _ = counts.most_common(1)[0]
        if short in _AMBIGUOUS or (short in everyday and len(short) > 3) or find_regions(short):
            continue
        # A name that is rarely used alone must also be one that hardly anyone else bears.
        if kind == "person" and " " not in short and counts.total() < _FAMOUS:
            counts = counts | bearers[short]
        words = set(full.split())
        agreeing = sum(count for name, count in counts.items() if _is_variant(set(name.split()), words))
        fewest, share = _NEEDED[kind]
        fewest *= 3 if len(short) == 2 else 1
        if (
            meanings[kind, short][full] >= fewest
            and agreeing >= share * counts.total()
            and len(short) < len(full)
        ):
            found[kind, short] = full
    found |= {
        (kind, short): full
        for kind, names in _KNOWN.items()
        for full, shorts in names.items()
        for short in shorts
    }
    # `gibran` leads to `gibran rakabuming`, which is itself short for something.
    return {(kind, short): found.get((kind, full), full) for (kind, short), full in found.items()}


def _is_variant(first: set[str], second: set[str]) -> bool:
    return first <= second or second <= first


def main() -> None:
    path = DATA / "short_forms.tsv"
    path.write_text(HEADER, encoding="utf-8")  # The old list must not vouch for itself.
    found = learn_short_forms(entity for row in news() for entity in find_entities(row["text"], row["title"]))
    lines = [f"{kind}\t{short}\t{full}\n" for (kind, short), full in sorted(found.items())]
    path.write_text(HEADER + "".join(lines), encoding="utf-8")
    print(f"{len(lines):,} short forms")


if __name__ == "__main__":
    main()
