"""The experiment of `ringkas evaluate topics`: models, a grid of methods and the user's own labels."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace

from ringkas.errors import InputError
from ringkas.evaluation import topic_grid
from ringkas.evaluation.sampling import shuffled
from ringkas.evaluation.significance import mcnemar_test
from ringkas.evaluation.topic_grid import Predictions
from ringkas.evaluation.variants import Variant, by_name, own_systems, pair_with_baseline
from ringkas.topics.examples import Example
from ringkas.topics.model import TopicModel
from ringkas.topics.options import METHODS, OTHER, TrainingOptions
from ringkas.topics.training import Training
from workers.experiments import topic_tables
from workers.experiments.datasets import Dataset
from workers.experiments.labelled import LabelledArticle
from workers.experiments.results import Results, versions, versions_table
from workers.experiments.tables import VariantColumns, significance_table

Train = Callable[[Sequence[Example], TrainingOptions], Training]
Read = tuple[Dataset, Sequence[LabelledArticle]]

_CHARTED_BY_TOPIC = 4  # With more variants, a bar for each topic would be unreadable.


@dataclass(frozen=True, slots=True)
class TopicExperiment:
    models: Mapping[str, TopicModel]  # already trained, by name
    grid: Sequence[Variant]  # to be trained
    systems: Sequence[str]  # columns with the user's own labels
    among: Sequence[str]  # if any, only these topics count and compete
    folds: int
    seed: int | None  # shuffles the articles before they are dealt into folds
    baseline: str | None

    def run(self, data: Read, test: Read | None, train: Train, command: str) -> Results:
        """The grid is cross-validated on `data`, or trained on it and scored on `test`."""
        own = own_systems(self.systems, [*METHODS, *self.models])
        variants = by_name([*map(Variant, self.models), *self.grid, *own], always=["stemmer"])
        baselines = pair_with_baseline(variants, self.baseline)
        dataset, articles = test or data
        predictions = self._predict(variants, data[1], articles, train)
        tests = {
            name: mcnemar_test(gains)
            for name, other in baselines.items()
            if (gains := topic_grid.accuracy_differences(predictions[name], predictions[other]))
        }

        reproduce = versions(self._particulars(data[0], test and test[0]) | {"command": command})
        columns = VariantColumns(variants)
        design = (
            f"Methods are trained on {data[0].name}."
            if test
            else f"Methods are cross-validated in {self.folds} folds."
        )
        compared = [(name, baselines[name], "accuracy", one) for name, one in tests.items()]
        tables = [
            topic_tables.scores(
                f"Topics of {dataset.name}", columns, predictions, design if self.grid else ""
            ),
            significance_table(columns, compared, "McNemar's exact test"),
            topic_tables.by_topic(columns, predictions),
            topic_tables.confusion(columns, predictions),
            topic_tables.articles(articles, predictions),
            versions_table(reproduce),
        ]
        reply = {
            name: asdict(one.scores)
            | {"method": variants[name].method, "settings": {**variants[name].settings, **one.tuned}}
            | {"baseline": baselines.get(name), "test": tests.get(name), "versions": reproduce}
            for name, one in predictions.items()
        }
        remarks = self._unknown_topics(predictions) + (_overlap(data[1], articles) if test else [])
        return Results(reply, tables, variants, _charted(predictions), "", remarks)

    def _predict(
        self,
        variants: Mapping[str, Variant],
        training_articles: Sequence[LabelledArticle],
        articles: Sequence[LabelledArticle],
        train: Train,
    ) -> dict[str, Predictions]:
        examples = [article.example for article in articles]
        lessons = [article.example for article in training_articles]
        if self.seed is not None:
            lessons = shuffled(lessons, self.seed)
        truths = {place: example.label for place, example in enumerate(examples)}
        predictions = {}
        for name, variant in variants.items():
            if variant.column:
                labels = [article.own_labels[variant.column] for article in articles]
                predictions[name] = topic_grid.of_own_system(truths, labels, self.among)
            elif not variant.settings:
                predictions[name] = topic_grid.of_model(self.models[name], examples, self.among)
            else:
                training = train(lessons, topic_grid.training_options(variant, self.folds))
                if articles is training_articles:
                    found = topic_grid.of_cross_validation(training, examples, self.among)
                    # Topics too small to validate are then left out for the user's systems too.
                    truths = {place: truths[place] for place in found.pairs}
                else:
                    found = topic_grid.of_model(training.model, examples, self.among)
                predictions[name] = replace(found, tuned={} if "K" in variant.settings else training.setting)
            if not predictions[name].pairs:
                raise InputError("No article is labelled with a topic to be scored.")
        return predictions

    def _particulars(self, data: Dataset, test: Dataset | None) -> dict[str, object]:
        found: dict[str, object] = {
            "input": data.name,
            "articles": data.used,
            "digest of the articles": data.digest,
        }
        if test:
            found |= {"test input": test.name, "test articles": test.used, "digest of those": test.digest}
        found |= {f"model {name}": model.version for name, model in self.models.items()}
        if not self.grid:
            return found | {"seed": "none; nothing is random"}
        seed = "none; folds follow the articles' order" if self.seed is None else self.seed
        return found | {"folds": self.folds, "seed": seed}

    def _unknown_topics(self, predictions: Mapping[str, Predictions]) -> list[str]:
        remarks = []
        for name, model in self.models.items():
            if unknown := sorted(predictions[name].scores.topics.keys() - {*model.topics, OTHER}):
                remarks.append(
                    f"{name} has no such topic, so these count as errors: {', '.join(unknown[:10])}"
                )
        return remarks


def _overlap(training: Sequence[LabelledArticle], test: Sequence[LabelledArticle]) -> list[str]:
    def text(article: LabelledArticle) -> int:
        return hash(tuple(article.example.words.body or article.example.words.title))

    seen = set(map(text, training))
    if count := sum(text(article) in seen for article in test):
        return [f"Test articles that are also training articles: {count:,}. The scores are too high for it."]
    return []


def _charted(predictions: Mapping[str, Predictions]) -> dict[str, dict[str, float]]:
    charted = {}
    for name, one in predictions.items():
        charted[name] = {"accuracy": one.scores.accuracy, "macro-F1": one.scores.macro_f1}
        if len(predictions) <= _CHARTED_BY_TOPIC:
            charted[name] |= {f"F1\n{topic}": s.f1 for topic, s in one.scores.topics.items() if s.support}
    return charted
