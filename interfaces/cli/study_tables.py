"""The tables of `ringkas studies scores`."""

from interfaces.cli.output import print_table, say
from ringkas.evaluation.summaries import MEASURES
from workers.experiments.studies import StudyScores


def print_scores(found: StudyScores) -> None:
    if rows := found.methods | ({"people (ceiling)": found.people} if found.people else {}):
        print_table(
            ("method", "articles", *MEASURES.values()),
            ((name, row.articles, *row.scores.values()) for name, row in rows.items()),
            f"{found.study}: {found.sentences} sentences, lambda {found.mmr_lambda}",
        )
    agreement = {"sentences": found.sentence_agreement, "topics": found.topic_agreement}
    if kappas := [(name, one.items, one.kappa) for name, one in agreement.items() if one.items]:
        print_table(("on", "items", "Fleiss's kappa"), kappas, "Agreement between respondents")
    if found.topics:
        print_table(
            ("respondent", "answers", "same as the model", "with a label", "same as the label"),
            ((r.respondent, r.answers, r.same_as_model, r.labelled, r.same_as_label) for r in found.topics),
            "Topics",
        )
    for reason in found.left_out:
        say(reason)
