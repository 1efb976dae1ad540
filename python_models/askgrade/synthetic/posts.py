"""Writes the text of questions and answers, and their rows in Posts and PostHistory."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from askgrade.arrays import Flags, Integers
from askgrade.synthetic.grammar import Passages, compose, grammar
from askgrade.synthetic.rows import join, only, rows, time, user_id
from askgrade.synthetic.threads import DUMPED_AT, NEVER, Answers, Questions

LICENSE = "synthetic"


@dataclass(frozen=True)
class Text:
    title: pa.Array
    tags: pa.Array
    body: Passages
    edit: Passages
    answer: Passages


def _about(rng: np.random.Generator, median: float, spread: float, present: Flags) -> Integers:
    return np.ceil(rng.lognormal(np.log(median), spread, len(present))).astype(int) * present


def draw_tags(rng: np.random.Generator, questions: Questions) -> Integers:
    """Return a row of words for each question, with -1 for none: its topic, and some terms."""
    tags = questions.subject[:, :4].copy()
    nouns = grammar().words["noun"]
    wanted = rng.random(tags.shape) < [1, 0.8, 0.6, 0.4]
    wanted[:, 2:] &= tags[:, 2:] < nouns.start + 2_000
    wanted[:, 3] &= tags[:, 3] != tags[:, 2]
    return np.where(wanted, tags, -1)


def write(rng: np.random.Generator, questions: Questions, answers: Answers, tags: Integers) -> Text:
    subject, habits = questions.subject, questions.habits
    code, wordy = habits["shows_code"], ~habits["is_terse"]
    title = compose(rng, subject, ("title", 1)).markdown()
    capitalised = join(pc.ascii_upper(pc.utf8_slice_codeunits(title, 0, 1)), _after_first(title))
    body = compose(
        rng,
        subject,
        *(("<p>", 1), ("opening", 1), ("detail", _about(rng, 2.2, 0.8, wordy))),
        *(("attempt", habits["shows_attempt"]), ("</p>", 1)),
        *(("<pre>", code), ("code", _about(rng, 14, 1.1, code).clip(max=400)), ("</pre>", code)),
        *(("<p>", 1), ("ask", 1), ("detail", _about(rng, 1.4, 0.9, wordy))),
        *(("text_speak", habits["uses_text_speak"]), ("plea", habits["pleads"]), ("</p>", 1)),
    )
    edited = questions.edited_at < DUMPED_AT
    edit = compose(rng, subject, ("<p>", edited), ("edit", edited), ("</p>", edited))
    code = rng.random(len(answers.id)) < 0.65
    answer = compose(
        rng,
        subject[answers.question],
        *(("<p>", 1), ("advice", 1), ("detail", _about(rng, 2, 0.8, np.ones_like(code)))),
        *(("</p>", 1), ("<pre>", code), ("code", _about(rng, 4, 0.9, code)), ("</pre>", code)),
    )
    names = [grammar().markdown.take(pa.array(tag, mask=tag < 0)) for tag in tags.T]
    return Text(
        title=pc.if_else(habits["lowercase_title"], pc.ascii_lower(title), capitalised),
        tags=join(*(join("&lt;", name, "&gt;").fill_null("") for name in names)),
        body=body,
        edit=edit,
        answer=answer,
    )


def _after_first(text: pa.Array) -> pa.Array:
    return pc.binary_replace_slice(text, 0, 1, "")


def post_rows(
    questions: Questions, answers: Answers, text: Text, scores: Integers, comments: Integers
) -> Iterator[pa.Array]:
    """Yield the rows of Posts. Scores and comment counts are the questions', then the answers'."""
    count, shown = len(questions.id), ~questions.is_deleted
    accepted = answers.accepted_at < DUMPED_AT
    accepted_id = np.zeros(count, int)
    accepted_id[answers.question[accepted]] = answers.id[accepted]
    yield rows(
        Id=questions.id,
        PostTypeId=1,
        AcceptedAnswerId=only(accepted_id > 0, accepted_id),
        CreationDate=time(questions.at),
        DeletionDate=time(np.where(shown, NEVER, questions.deleted_at)),
        Score=scores[:count],
        ViewCount=only(shown, questions.views),
        Body=only(shown, join(text.body.html(), text.edit.html())),
        OwnerUserId=user_id(questions.author),
        LastEditDate=time(questions.edited_at),
        Title=only(shown, text.title),
        Tags=only(shown, text.tags),
        AnswerCount=np.bincount(answers.question, minlength=count),
        CommentCount=comments[:count],
        ClosedDate=time(np.where(questions.reopened_at < DUMPED_AT, NEVER, questions.closed_at)),
        ContentLicense=LICENSE,
    )
    yield rows(
        Id=answers.id,
        PostTypeId=2,
        ParentId=questions.id[answers.question],
        CreationDate=time(answers.at),
        Score=scores[count:],
        Body=text.answer.html(),
        OwnerUserId=user_id(answers.author),
        CommentCount=comments[count:],
        ContentLicense=LICENSE,
    )


def history_rows(questions: Questions, answers: Answers, text: Text) -> Iterator[pa.Array]:
    body = text.body.markdown()
    author = user_id(questions.author)
    asked_at = np.where(questions.is_deleted, NEVER, questions.at)
    events: list[tuple[int, Integers, dict[str, Any]]] = [
        (1, asked_at, {"UserId": author, "Text": text.title}),
        (2, asked_at, {"UserId": author, "Text": body}),
        (3, asked_at, {"UserId": author, "Text": text.tags}),
        (5, questions.edited_at, {"UserId": author, "Text": join(body, text.edit.markdown())}),
        (10, questions.closed_at, {"Comment": questions.close_reason}),
        (11, questions.reopened_at, {}),
        (12, questions.deleted_at, {}),
        (13, questions.undeleted_at, {}),
    ]
    for place, (kind, at, columns) in enumerate(events):
        yield rows(
            at < DUMPED_AT,
            Id=questions.id * len(events) + place,
            PostHistoryTypeId=kind,
            PostId=questions.id,
            CreationDate=time(at),
            **columns,
            ContentLicense=LICENSE,
        )
    yield rows(
        Id=answers.id * len(events),
        PostHistoryTypeId=2,
        PostId=answers.id,
        CreationDate=time(answers.at),
        UserId=user_id(answers.author),
        Text=text.answer.markdown(),
        ContentLicense=LICENSE,
    )
