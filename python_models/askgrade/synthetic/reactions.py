"""The community's votes, badges, comments and links."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from askgrade.arrays import Flags, Floats, Integers
from askgrade.synthetic.grammar import compose, grammar
from askgrade.synthetic.rows import has_account, only, rows, time, user_id
from askgrade.synthetic.threads import (
    DAY,
    DUMPED_AT,
    DUPLICATE_REASON,
    Answers,
    Questions,
    Site,
    soon_after,
)

ACCEPTED, UP, DOWN, OFFENSIVE, FAVORITE, CLOSE, REOPEN = 1, 2, 3, 4, 5, 6, 7
BOUNTY_START, BOUNTY_END, DELETION, UNDELETION, SPAM = 8, 9, 10, 11, 12
REVIEW, APPROVED_EDIT = 15, 16
# Shards number their rows independently, so each question sets aside far more ids than it needs.
IDS_PER_POST_ID = 8


@dataclass(frozen=True)
class Posts:
    """The questions and then the answers."""

    id: Integers
    at: Integers
    author: Integers
    quality: Floats
    question: Integers

    @classmethod
    def of(cls, questions: Questions, answers: Answers) -> Posts:
        return cls(
            np.concatenate([questions.id, answers.id]),
            np.concatenate([questions.at, answers.at]),
            np.concatenate([questions.author, answers.author]),
            np.concatenate([questions.quality, answers.quality]),
            np.concatenate([np.arange(len(questions.id)), answers.question]),
        )

    def row_ids(self, count: int) -> Integers:
        return self.id[0] * IDS_PER_POST_ID + np.arange(count)

    def draw_events(self, rng: np.random.Generator, rate: Floats) -> tuple[Integers, Integers]:
        """Return the post and the time of each event, given how many a post can expect."""
        post = np.repeat(np.arange(len(rate)), rng.poisson(rate))
        at = soon_after(rng, self.at[post])
        return post[at < DUMPED_AT], at[at < DUMPED_AT]


def vote(
    rng: np.random.Generator, site: Site, questions: Questions, answers: Answers, posts: Posts
) -> tuple[pa.Array, Integers]:
    """Return the rows of Votes, and each post's score."""
    asked = np.arange(len(questions.id))
    answered = len(asked) + np.arange(len(answers.id))
    liked, disliked = np.exp(posts.quality), np.exp(-posts.quality)
    is_question = np.arange(len(posts.id)) < len(asked)
    bounty = (answers.accepted_at < DUMPED_AT) & (rng.random(len(answered)) < 0.02)
    suggested = rng.random(len(asked)) < 0.3
    votes = {
        UP: posts.draw_events(rng, np.where(is_question, 2.8, 1.8) * liked),
        DOWN: posts.draw_events(rng, np.where(is_question, 0.6, 0.1) * disliked.clip(max=12)),
        FAVORITE: posts.draw_events(rng, 0.2 * liked * is_question),
        OFFENSIVE: posts.draw_events(rng, 0.002 * disliked),
        SPAM: posts.draw_events(rng, 0.002 * disliked),
        REVIEW: posts.draw_events(rng, 0.01 * disliked),
        ACCEPTED: (answered, answers.accepted_at),
        BOUNTY_START: (answers.question[bounty], answers.at[bounty]),
        BOUNTY_END: (answered[bounty], answers.accepted_at[bounty]),
        CLOSE: (asked, questions.closed_at),
        REOPEN: (asked, questions.reopened_at),
        DELETION: (asked, questions.deleted_at),
        UNDELETION: (asked, questions.undeleted_at),
        APPROVED_EDIT: (asked[suggested], questions.edited_at[suggested]),
    }
    kind = np.repeat(list(votes), [len(post) for post, _ in votes.values()])
    post, at = (np.concatenate(column) for column in zip(*votes.values(), strict=True))
    cast = np.flatnonzero(at < DUMPED_AT)
    cast = cast[np.argsort(at[cast], kind="stable")]
    kind, post, at = kind[cast], post[cast], at[cast]
    voter = np.where(kind == BOUNTY_START, posts.author[post], site.draw_users(rng, at))
    lines = rows(
        Id=posts.row_ids(len(at)),
        PostId=posts.id[post],
        VoteTypeId=kind,
        UserId=only(np.isin(kind, [FAVORITE, BOUNTY_START]), user_id(voter)),
        CreationDate=time(at // DAY * DAY),
        BountyAmount=only(np.isin(kind, [BOUNTY_START, BOUNTY_END]), 50),
    )
    ups, downs = (np.bincount(post[kind == way], minlength=len(posts.id)) for way in (UP, DOWN))
    return lines, ups - downs


def award(
    rng: np.random.Generator, questions: Questions, posts: Posts, scores: Integers
) -> pa.Array:
    """Return the rows of Badges. A strong answer may earn the badge of its topic's tag."""
    is_question = np.arange(len(posts.id)) < len(questions.id)
    views = questions.views[posts.question] * is_question
    earned: dict[str, Flags] = {
        "Nice Question": is_question & (scores >= 10),
        "Good Question": is_question & (scores >= 25),
        "Popular Question": views >= 5_000,
        "Nice Answer": ~is_question & (scores >= 6),
        "Good Answer": ~is_question & (scores >= 15),
        "Citizen Patrol": rng.random(len(scores)) < 0.03,
        "tag": ~is_question & (scores >= 4) & (rng.random(len(scores)) < 0.2),
    }
    badge, post = np.nonzero(np.array(list(earned.values())) & has_account(posts.author))
    for_tag = badge == len(earned) - 1
    topic = grammar().markdown.take(questions.subject[posts.question[post], 0])
    at = soon_after(rng, posts.at[post] + 8 * DAY)
    return rows(
        at < DUMPED_AT,
        Id=posts.row_ids(len(at)),
        UserId=user_id(posts.author[post]),
        Name=pc.if_else(for_tag, topic, pa.array(list(earned)).take(badge)),
        Date=time(at),
        Class=3,
        TagBased=pc.if_else(for_tag, "True", "False"),
    )


def comment(
    rng: np.random.Generator, site: Site, questions: Questions, posts: Posts
) -> tuple[pa.Array, Integers]:
    """Return the rows of Comments, and each post's number of them."""
    post, at = posts.draw_events(rng, np.where(questions.is_deleted[posts.question], 0, 0.5))
    subjects = questions.subject[posts.question[post]]
    text = compose(rng, subjects, ("comment", 1), ("detail", rng.poisson(1, len(at))))
    lines = rows(
        Id=posts.row_ids(len(at)),
        PostId=posts.id[post],
        Score=rng.poisson(0.3, len(at)),
        Text=text.markdown(),
        CreationDate=time(at),
        UserId=user_id(site.draw_users(rng, at)),
    )
    return lines, np.bincount(post, minlength=len(posts.id))


def link(questions: Questions) -> pa.Array:
    """Return the rows of PostLinks. A repeat that was closed for another reason is only linked."""
    return rows(
        (questions.id[questions.original] != questions.id) & (questions.closed_at < DUMPED_AT),
        Id=questions.id,
        CreationDate=time(questions.closed_at),
        PostId=questions.id,
        RelatedPostId=questions.id[questions.original],
        LinkTypeId=np.where(questions.close_reason == DUPLICATE_REASON, 3, 1),
    )
