"""A genetic algorithm for weights in [-1, 1] that give bad questions a negative quality."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import tee
from operator import itemgetter

import numpy as np

from askgrade.arrays import Flags, Floats

TOURNAMENT_SIZE = 3
MUTATION_RATE = 1 / 12
MUTATION_SPREAD = 0.3
# Values and weights are multiples of 2^-20. Sums of their products are then exact in any order,
# so no question changes sides with the number of threads or the make of the processor.
GRID = 2**20
_BATCH_ROWS = 1024


@dataclass(frozen=True)
class Generation:
    best_weights: Floats
    best_fitness: float
    mean_fitness: float


def on_grid(values: Floats) -> Floats:
    return np.rint(values * GRID) / GRID


def fitness(individuals: Floats, features: Floats, is_bad: Flags) -> Floats:
    """For each problem, the share of its questions that each row of weights classifies rightly.

    The first axis of each array is the problem. A question whose features are NaN is only padding.
    """
    right = np.zeros(individuals.shape[:2])
    is_question = ~np.isnan(features[:, :, 0])
    # Padding has no negative quality, so as a bad question it is never classified rightly.
    is_bad = (is_bad | ~is_question)[:, None]
    # Batches stay in the processor's cache, and bound the memory of a large population.
    for start in range(0, is_bad.shape[2], _BATCH_ROWS):
        batch = slice(start, start + _BATCH_ROWS)
        is_right = (individuals @ features[:, batch].mT < 0) == is_bad[:, :, batch]
        right += is_right.sum(axis=2, dtype=np.uint16)
    return right / is_question.sum(axis=1, keepdims=True)


def evolve(
    problems: Sequence[tuple[Floats, Flags]], population: int, seed: int
) -> list[Iterator[Generation]]:
    """For each pair of features and outcomes, generation after generation, the random one first.

    The fittest always survives. The problems are bred in step, with the same random draws, which
    gives each the result that it has alone. That makes a cross-validation several times as fast.
    """
    size, width = max(len(is_bad) for _, is_bad in problems), problems[0][0].shape[1]
    features = np.full((len(problems), width, size), np.nan).mT
    is_bad = np.zeros((len(problems), size), bool)
    for place, (values, outcomes) in enumerate(problems):
        features[place, : len(values)], is_bad[place, : len(values)] = values, outcomes
    copies = tee(_evolve(features, is_bad, population, seed), len(problems))
    return [map(itemgetter(place), copy) for place, copy in enumerate(copies)]


def until_stalled(generations: Iterator[Generation], patience: int) -> list[Generation]:
    """Run until `patience` generations in a row have brought no better individual."""
    history: list[Generation] = []
    for generation in generations:
        history.append(generation)
        if (
            len(history) > patience
            and generation.best_fitness <= history[-1 - patience].best_fitness
        ):
            break
    return history


def _evolve(
    features: Floats, is_bad: Flags, population: int, seed: int
) -> Iterator[list[Generation]]:
    rng = np.random.default_rng(seed)
    first = on_grid(rng.uniform(-1, 1, (population, features.shape[2])))
    individuals, problems = np.tile(first, (len(features), 1, 1)), np.arange(len(features))
    while True:
        scores = fitness(individuals, features, is_bad)
        ranked = individuals[problems[:, None], np.argsort(-scores, kind="stable")]
        fittest, best, mean = ranked[:, 0].copy(), scores.max(axis=1), scores.mean(axis=1)
        yield list(map(Generation, fittest, best.tolist(), mean.tolist(), strict=True))
        individuals = _breed(rng, ranked)
        individuals[:, 0] = fittest


def _breed(rng: np.random.Generator, ranked: Floats) -> Floats:
    """The children of each problem's individuals, which come fittest first."""
    _, population, width = ranked.shape
    mothers, fathers = rng.integers(population, size=(TOURNAMENT_SIZE, 2, population, 1)).min(0)
    parents = np.where(rng.random((population, width)) < 0.5, mothers, fathers)
    mutated = rng.random(parents.shape) < MUTATION_RATE
    steps = rng.normal(0, MUTATION_SPREAD, parents.shape)[mutated]
    children = ranked[:, parents, np.arange(width)]
    children[:, mutated] = on_grid(np.clip(children[:, mutated] + steps, -1, 1))
    return np.ascontiguousarray(children)
