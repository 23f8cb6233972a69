"""Rebuild the list of names that a stemmer could take for affixed words: `python -m training.names`."""

import re
from collections import Counter

from ringkas.text.cleaning import clean
from ringkas.text.stemming import STEMMERS
from ringkas.text.stopwords import STOPWORDS
from ringkas.text.wordlists import FOLDER
from training.corpora import rows

HEADER = "# Names that look like affixed words, and are never stemmed. Built by `python -m training.names`.\n"
FEWEST_ARTICLES = 3
MOST_IN_LOWER_CASE = 0.04

# Only after a word in lower case: there a capital means a name, and not a heading or a long official title.
_AFTER_LOWER_CASE = re.compile(r"(?<= [a-z])[a-z]*,? ([A-Z][a-z]+)\b(?!-)")
_IN_LOWER_CASE = re.compile(r"(?<= )[a-z]+\b")


def main() -> None:
    capitalised: Counter[str] = Counter()
    lower_case: Counter[str] = Counter()
    for row in rows("topics_train") + rows("articles_unlabelled"):
        text = clean(row["text"])
        capitalised.update({word.lower() for word in _AFTER_LOWER_CASE.findall(text)})
        lower_case.update(set(_IN_LOWER_CASE.findall(text)))
    names = sorted(
        word
        for word, articles in capitalised.items()
        if articles >= FEWEST_ARTICLES
        and lower_case[word] <= MOST_IN_LOWER_CASE * articles
        and word not in STOPWORDS
        and any(stem(word) != word for stem in STEMMERS.values())
    )
    (FOLDER / "names.txt").write_text(HEADER + "\n".join(names) + "\n", encoding="utf-8")
    print(len(names), "names")


if __name__ == "__main__":
    main()
