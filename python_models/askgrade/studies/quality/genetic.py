"""A genetic algorithm for weights in [-1, 1] that give bad questions a negative quality."""

from collections.abc import Iterator
from dataclasses import dataclass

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
    """Return the share of the questions that each row of weights classifies rightly."""
    right = np.zeros(len(individuals))
    # Batches stay in the processor's cache, and bound the memory of a large population.
    for start in range(0, len(is_bad), _BATCH_ROWS):
        batch = slice(start, start + _BATCH_ROWS)
        is_right = (individuals @ features[batch].T < 0) == is_bad[batch]
        right += is_right.sum(axis=1, dtype=np.uint16)
    return right / len(is_bad)


def evolve(features: Floats, is_bad: Flags, population: int, seed: int) -> Iterator[Generation]:
    """Yield generation after generation, the random one first. The fittest always survives."""
    rng = np.random.default_rng(seed)
    individuals = on_grid(rng.uniform(-1, 1, (population, features.shape[1])))
    while True:
        scores = fitness(individuals, features, is_bad)
        fittest = individuals[scores.argmax()]
        yield Generation(fittest, float(scores.max()), float(scores.mean()))
        individuals = _breed(rng, individuals, scores)
        individuals[0] = fittest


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


def _breed(rng: np.random.Generator, individuals: Floats, scores: Floats) -> Floats:
    ranked = individuals[np.argsort(-scores, kind="stable")]
    mothers, fathers = ranked[
        rng.integers(len(ranked), size=(TOURNAMENT_SIZE, 2, len(ranked))).min(0)
    ]
    children = np.where(rng.random(ranked.shape) < 0.5, mothers, fathers)
    mutated = rng.random(ranked.shape) < MUTATION_RATE
    return on_grid(
        np.clip(children + mutated * rng.normal(0, MUTATION_SPREAD, ranked.shape), -1, 1)
    )
