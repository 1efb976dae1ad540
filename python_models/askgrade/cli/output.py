"""Writes results as text for a terminal, or as JSON Lines for a program."""

import json
import sys
from typing import TYPE_CHECKING, Any

import click

from askgrade.caveats import later_build, weak_risk
from askgrade.escaping import one_line
from askgrade.scoring import diagnosis
from askgrade.warehouse import open_results, warehouse_path

if TYPE_CHECKING:
    from askgrade.scoring.score import Score
    from askgrade.scoring.similar import Similar


def write_json(record: Any) -> None:
    click.echo(json.dumps(record))


def show_score(score: Score, as_json: bool) -> None:
    if as_json or not sys.stdout.isatty():
        write_json(score)
        warn_if_weak(err=True)
        return
    say(f"Risk: {chance(score['risk'])} (from the text alone: {chance(score['text_risk'])})")
    warn_if_weak()
    if sentence := diagnosis.problem_sentence(score["problems"]):
        say(sentence)
    for unknown in score["unknown_tags"]:
        say(diagnosis.unknown_tag_sentence(unknown))
    say("")
    for reason in score["reasons"]:
        say(f"  {'raises' if reason['effect'] > 0 else 'lowers'}  {reason['reason']}")
        if reason["advice"]:
            say(f"          {reason['advice']}")
    say("")
    if originals := diagnosis.originals_to_show(score["duplicates"]):
        say(f"Risk of being closed as a duplicate: {chance(score['duplicate_risk'])}")
        for original in originals:
            likelihood = chance(original["probability"])
            say(f"  {original['question_id']:>9}  {likelihood:<7}  {original['title'] or ''}")
        say("")
    show_similar(score["similar"], as_json)


def show_similar(questions: list[Similar], as_json: bool) -> None:
    if as_json or not sys.stdout.isatty():
        for question in questions:
            write_json(question)
        return
    say("Similar earlier questions:" if questions else "No earlier question is similar.")
    for question in questions:
        verdict = {True: "bad", False: "fine", None: "too new"}[question["is_bad"]]
        say(f"  {question['question_id']:>9}  {verdict:<7}  {question['title'] or ''}")


def show_threshold(row: dict[str, Any], as_json: bool) -> None:
    if as_json or not sys.stdout.isatty():
        write_json(row)
        warn_if_weak(err=True)
        return
    say(f"Review the questions with a risk of {row['threshold']:.3f} or more.")
    warn_if_weak()
    if row["promised_passed_share"] < 0.01:
        say("That is nearly every question: this goal needs no ranking.")
    for side, heading in [("promised", "Promised in training"), ("delivered", "Delivered in test")]:
        of = {name.removeprefix(f"{side}_"): value for name, value in row.items()}
        say("")
        say(f"{heading}: {of['per_day']:.1f} reviews a day")
        say(f"  {of['caught']:,} of {of['flagged']:,} reviewed were bad{_share(of, 'precision')}")
        if of["recall"] is not None:
            say(f"  they were {of['recall']:.0%} of all bad questions")
        say(f"  {of['passed']:,} were left unreviewed; good among them{_share(of, 'safety')}")


def note_unfinished_build() -> None:
    """Say on standard error if a later build is running or did not finish."""
    with open_results(warehouse_path()) as connection:
        if note := later_build(connection, warehouse_path()):
            say(note, err=True)


def warn_if_weak(*, err: bool = False) -> None:
    with open_results(warehouse_path()) as connection:
        if warning := weak_risk(connection):
            say(warning, err)


def chance(risk: float) -> str:
    return "under 1%" if risk < 0.01 else "over 99%" if risk > 0.99 else f"{risk:.0%}"


def _share(row: dict[str, Any], name: str) -> str:
    if row[name] is None:
        return ""
    return f": {row[name]:.0%} (95% interval {row[f'{name}_low']:.0%} to {row[f'{name}_high']:.0%})"


def say(line: str, err: bool = False) -> None:
    # A title is users' text, and could hold a terminal's control codes.
    click.echo(one_line(line), err=err)
