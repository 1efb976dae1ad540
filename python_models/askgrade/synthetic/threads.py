"""Simulates a run of consecutive questions, with their answers and all that befalls them."""

from dataclasses import dataclass

import numpy as np

from askgrade.arrays import Flags, Floats, Integers
from askgrade.synthetic import causes
from askgrade.synthetic.grammar import draw_subjects, places_within

# Times are milliseconds since 1970.
DAY = 86_400_000
OPENED_AT, DUMPED_AT = np.array(["2016-01-01", "2024-01-01"], "datetime64[ms]").astype(int).tolist()
# What does not happen is dated after the dump, like what has not happened yet.
NEVER = DUMPED_AT + 365 * DAY
DUPLICATE_REASON = 101
REJECTION_REASONS = (102, 103, 104, 105)
MOST_ANSWERS = 5


@dataclass(frozen=True)
class Site:
    questions: int
    seed: int
    planted: bool
    skill: Floats  # By user. Users are numbered from zero, as they join at an even pace.

    def joined_at(self, user: Integers) -> Integers:
        return OPENED_AT + user * ((DUMPED_AT - OPENED_AT) // len(self.skill))

    def draw_users(self, rng: np.random.Generator, at: Integers) -> Integers:
        """Draw a member for each time: some are newcomers, and a few old hands do a great deal."""
        newest = (at - OPENED_AT) // ((DUMPED_AT - OPENED_AT) // len(self.skill))
        newest = np.minimum(newest, len(self.skill) - 1)
        regular = (newest * rng.random(len(at)) ** 3).astype(int)
        return np.where(rng.random(len(at)) < 0.25, newest, regular)


@dataclass(frozen=True)
class Questions:
    id: Integers
    at: Integers
    author: Integers
    subject: Integers
    habits: causes.Habits
    quality: Floats
    views: Integers
    original: Integers  # The row of the earlier question that this one repeats, else its own.
    close_reason: Integers
    edited_at: Integers
    closed_at: Integers
    reopened_at: Integers
    deleted_at: Integers
    undeleted_at: Integers

    @property
    def is_deleted(self) -> Flags:
        return (self.deleted_at < DUMPED_AT) & (self.undeleted_at >= DUMPED_AT)


@dataclass(frozen=True)
class Answers:
    id: Integers
    at: Integers
    author: Integers
    question: Integers  # A row of the questions.
    quality: Floats
    accepted_at: Integers


def soon_after(rng: np.random.Generator, at: Integers, happens: Flags | bool = True) -> Integers:
    """Date an event. Delays are capped, so that a settled question's verdict is complete."""
    delay = np.minimum(rng.lognormal(-1.5, 1.6, len(at)), 8) * DAY
    return np.where(happens, at + 1 + delay.astype(int), NEVER)


def ask(rng: np.random.Generator, site: Site, numbers: range) -> Questions:
    count = len(numbers)
    row = np.arange(count)

    def chance(probability: float | Floats) -> Flags:
        return rng.random(count) < probability

    progress = (numbers.start + row + rng.random(count)) / site.questions
    at = OPENED_AT + (progress * (DUMPED_AT - OPENED_AT - 1)).astype(int)
    author = site.draw_users(rng, at)
    habits = causes.draw_habits(rng, site.skill[author])
    quality = causes.draw_quality(rng, site.skill[author], habits, site.planted)

    rejected = quality + 0.55 * rng.standard_normal(count) < -1.25
    deleted = rejected & chance(0.08)
    repeats = chance(0.06)
    earlier = (row * rng.random(count)).astype(int)
    original = np.where(repeats & ~repeats[earlier] & ~deleted[earlier], earlier, row)
    duplicate = (original != row) & ~rejected
    reprieved = ~rejected & ~duplicate & chance(0.02)
    closed_at = soon_after(rng, at, rejected | duplicate | reprieved)
    restored = reprieved & chance(0.25)
    deleted_at = soon_after(rng, closed_at, deleted | restored)
    return Questions(
        id=(numbers.start + row) * (MOST_ANSWERS + 1) + 1,
        at=at,
        author=author,
        subject=draw_subjects(rng, count)[original],
        habits=habits,
        quality=quality,
        views=rng.lognormal(7 + 0.25 * quality, 1.2).astype(int) + 1,
        original=original,
        close_reason=np.where(duplicate, DUPLICATE_REASON, rng.choice(REJECTION_REASONS, count)),
        edited_at=soon_after(rng, at, chance(0.15) & ~deleted),
        closed_at=closed_at,
        reopened_at=soon_after(rng, closed_at, reprieved),
        deleted_at=deleted_at,
        undeleted_at=soon_after(rng, deleted_at, restored),
    )


def answer(rng: np.random.Generator, site: Site, questions: Questions) -> Answers:
    counts = rng.binomial(MOST_ANSWERS, 0.28, len(questions.id)) * ~questions.is_deleted
    question, place = np.repeat(np.arange(len(counts)), counts), places_within(counts)
    at = soon_after(rng, questions.at[question])
    in_time = at < np.minimum(questions.closed_at[question], DUMPED_AT)
    question, place, at = question[in_time], place[in_time], at[in_time]
    # The abler of two members answers, so skill shows in an author's earlier votes and badges.
    one, other = site.draw_users(rng, at), site.draw_users(rng, at)
    author = np.where(site.skill[one] > site.skill[other], one, other)
    return Answers(
        id=questions.id[question] + 1 + place,
        at=at,
        author=author,
        question=question,
        quality=0.6 * site.skill[author] + 0.6 * rng.standard_normal(len(at)) - 0.4,
        accepted_at=soon_after(rng, at, (place == 0) & (rng.random(len(at)) < 0.8)),
    )
