"""Writes the synthetic community as a dump of eight XML tables."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa

from askgrade.arrays import Integers
from askgrade.errors import AskgradeError
from askgrade.parallel import map_shards
from askgrade.synthetic import posts, reactions, threads
from askgrade.synthetic.grammar import grammar
from askgrade.synthetic.rows import as_bytes, has_account, join, rows, time

DEFAULT_QUESTIONS = 6_000
# Beyond this, the ids of votes and revisions would outgrow the 32 bits that real ones fit in.
MOST_QUESTIONS = 30_000_000
TABLES = ("Posts", "PostHistory", "Votes", "Badges", "Comments", "PostLinks", "Users", "Tags")
HEADER = b'<?xml version="1.0" encoding="utf-8"?>\n<!-- A synthetic dump, made by askgrade. -->\n'
QUESTIONS_PER_USER = 4
SHARD_SIZE = 3_000


@dataclass(frozen=True)
class _Shard:
    lines: dict[str, list[pa.Array]]
    tags: Integers
    authors: Integers
    scores: Integers


def synthesize(
    folder: Path, questions: int = DEFAULT_QUESTIONS, seed: int = 0, planted: bool = True
) -> None:
    """Write a dump. Unless `planted`, outcomes are independent of text, author and time."""
    if not 1 <= questions <= MOST_QUESTIONS:
        raise AskgradeError(f"Ask for 1 to {MOST_QUESTIONS:,} questions, not {questions:,}.")
    if seed < 0:
        raise AskgradeError(f"The seed must be 0 or more, not {seed}.")
    skill = np.random.default_rng(seed).standard_normal(questions // QUESTIONS_PER_USER + 1)
    try:
        _refuse_foreign_files(folder)
        folder.mkdir(parents=True, exist_ok=True)
        _write(folder, threads.Site(questions, seed, planted, skill))
    except OSError as error:
        raise AskgradeError(
            f"Cannot write a dump in {folder}: {error.strerror}. "
            "Name a folder that you can write to, with 8 kB free for each question."
        ) from error


def _refuse_foreign_files(folder: Path) -> None:
    for path in sorted(folder.iterdir()) if folder.exists() else []:
        if path.suffix == ".xml" and path.stem in TABLES and path.is_file():
            with path.open("rb") as file:
                if file.read(len(HEADER)) == HEADER:
                    continue
        raise AskgradeError(
            f"{folder} holds {path.name}, which is no part of a synthetic dump. "
            "Nothing was written. Name a new or empty folder."
        )


def _write(folder: Path, site: threads.Site) -> None:
    with ExitStack() as stack:
        files = {name: stack.enter_context((folder / f"{name}.xml").open("wb")) for name in TABLES}
        for name, file in files.items():
            file.write(HEADER + f"<{name.lower()}>\n".encode())
            # Even after a kill, the files must be known for synthetic ones.
            file.flush()
        for name, lines in _all_lines(site):
            files[name].write(as_bytes(lines))
        for name, file in files.items():
            file.write(f"</{name.lower()}>\n".encode())


def _all_lines(site: threads.Site) -> Iterator[tuple[str, pa.Array]]:
    tag_uses = np.zeros(len(grammar().markdown), int)
    earned = np.zeros(len(site.skill), int)
    for shard in map_shards(partial(_shard, site), range(0, site.questions, SHARD_SIZE)):
        np.add.at(tag_uses, shard.tags, 1)
        np.add.at(earned, shard.authors, shard.scores)
        yield from ((name, lines) for name, parts in shard.lines.items() for lines in parts)

    for first in range(0, len(earned), 100_000):
        users = np.arange(first, min(first + 100_000, len(earned)))
        lines = rows(
            has_account(users),
            Id=users + 1,
            Reputation=np.maximum(1, 10 * earned[users]),
            CreationDate=time(site.joined_at(users)),
            DisplayName=join("user", pa.array(users + 1).cast(pa.string())),
        )
        yield "Users", lines

    used = np.flatnonzero(tag_uses)
    names = grammar().markdown.take(used)
    yield "Tags", rows(Id=np.arange(len(used)) + 1, TagName=names, Count=tag_uses[used])


def _shard(site: threads.Site, start: int) -> _Shard:
    rng = np.random.default_rng([site.seed, 1, start])
    questions = threads.ask(rng, site, range(start, min(start + SHARD_SIZE, site.questions)))
    answers = threads.answer(rng, site, questions)
    every_post = reactions.Posts.of(questions, answers)
    tags = posts.draw_tags(rng, questions)
    text = posts.write(rng, questions, answers, tags)
    votes, scores = reactions.vote(rng, site, questions, answers, every_post)
    comments, comment_counts = reactions.comment(rng, site, questions, every_post)
    lines = {
        "Posts": list(posts.post_rows(questions, answers, text, scores, comment_counts)),
        "PostHistory": list(posts.history_rows(questions, answers, text)),
        "Votes": [votes],
        "Badges": [reactions.award(rng, questions, every_post, scores)],
        "Comments": [comments],
        "PostLinks": [reactions.link(questions)],
    }
    shown = tags[~questions.is_deleted]
    return _Shard(lines, shown[shown >= 0], every_post.author, scores)
