"""Fits the rankers of originals, and ranks each stored question with one that precedes it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from askgrade.arrays import Flags, Floats
from askgrade.duplicates import ranking
from askgrade.duplicates.candidates import find_candidates
from askgrade.duplicates.links import Links
from askgrade.duplicates.ranking import FIXED_WEIGHTS, FIXED_WEIGHTS_BY_MEANING, INTERCEPT
from askgrade.parallel import map_shards
from askgrade.search.embeddings import Embeddings
from askgrade.search.index import SearchIndex
from askgrade.search.rankings import Numbers

# About ten originals for each weight. With fewer among the candidates, the fixed weights are used.
_FEWEST_ORIGINALS = 100
_PERIODS = 5
_SHARD_SIZE = 4_000
_RANKERS = pa.schema(
    {"valid_from": pa.timestamp("us"), "weights": pa.map_(pa.string(), pa.float64())}
)


@threadpool_limits.wrap(limits=1)
def fit_rankers(
    index: SearchIndex,
    links: pa.Table,
    questions: pa.Table,
    neighbours: pa.Table,
    embeddings: Embeddings | None = None,
) -> pa.Table:
    """A ranker for each fifth of `train`, for `test` and for what comes after the settled ones.

    Each learns from the duplicate links that were made before its `valid_from`. `questions`
    are rows of int_original_queries, in order of asking.
    """
    closings = links.filter(pc.field("is_duplicate"))
    duplicates = questions.filter(pc.field("question_id").isin(closings["question_id"]))
    pairs = _training_pairs(
        index, Links(index, links, embeddings), closings, duplicates, neighbours
    )
    fixed = FIXED_WEIGHTS_BY_MEANING if embeddings else FIXED_WEIGHTS
    rows = [
        {"valid_from": start.item(), "weights": _fit(*pairs, start) or fixed}
        for start in _period_starts(questions)
    ]
    return pa.Table.from_pylist(rows, _RANKERS)


def stored_originals(
    index: SearchIndex,
    links: pa.Table,
    rankers: pa.Table,
    questions: pa.Table,
    found: pa.Table,
    embeddings: Embeddings | None = None,
) -> pa.Table:
    """The rows of `ranking.rank_originals` for stored questions, which are in order of asking."""
    rankers = rankers.sort_by("valid_from")
    starts = questions["asked_at"].to_numpy().searchsorted(rankers["valid_from"].to_numpy())

    def shards() -> Iterator[tuple[dict[str, float], pa.Table, pa.Table]]:
        ends = np.r_[starts, len(questions)][1:]
        for weights, start, end in zip(rankers["weights"].to_pylist(), starts, ends, strict=True):
            for first in range(start, end, _SHARD_SIZE):
                shard = questions.take(np.arange(first, min(first + _SHARD_SIZE, end)))
                yield dict(weights), shard, _neighbours_of(shard, found)

    ranked = map_shards(partial(_rank_shard, index, Links(index, links, embeddings)), shards())
    table = pa.concat_tables([ranking.SCHEMA.empty_table(), *ranked])
    return table.add_column(0, "question_id", questions["question_id"])


def _rank_shard(
    index: SearchIndex, links: Links, shard: tuple[dict[str, float], pa.Table, pa.Table]
) -> pa.Table:
    return ranking.rank_originals(index, links, *shard)


def _neighbours_of(questions: pa.Table, found: pa.Table) -> pa.Table:
    """These questions' rows of int_similar_questions, as the searcher gave them."""
    query = pc.index_in(found["question_id"], questions["question_id"]).cast(pa.int64())
    numbered = found.append_column("query", query).filter(query.is_valid())
    return numbered.sort_by([("query", "ascending"), ("rank", "ascending")])


def _period_starts(questions: pa.Table) -> list[np.datetime64]:
    asked_at, split = questions["asked_at"].to_numpy(), questions["split"].to_numpy()
    train, settled = asked_at[split == "train"], asked_at[split != "new"]
    periods = [*np.array_split(train, _PERIODS), asked_at[split == "test"], asked_at]
    starts = [period[0] for period in periods if len(period)]
    return sorted({*starts, *(settled[-1:] + np.timedelta64(1, "us"))})


def _training_pairs(
    index: SearchIndex, links: Links, closings: pa.Table, duplicates: pa.Table, found: pa.Table
) -> tuple[dict[str, Floats], Flags, Numbers]:
    """The duplicates' candidates: the evidence, which are originals, and when that was known."""
    originals: dict[int, set[int]] = {}
    known_after: dict[int, np.datetime64] = {}
    # A second original can be added years later, so only those of the first closing count.
    for link in closings.sort_by("known_after").to_pylist():
        if known_after.setdefault(link["question_id"], link["known_after"]) == link["known_after"]:
            originals.setdefault(link["question_id"], set()).add(link["target_id"])
    evidence, is_original, times = defaultdict(list), [], []
    for batch, neighbours in ranking.batches(duplicates, _neighbours_of(duplicates, found)):
        candidates = find_candidates(index, links, batch, neighbours)
        asked = batch["question_id"].to_numpy()[candidates.query].tolist()
        for name, values in candidates.evidence.items():
            evidence[name].append(values)
        pairs = zip(asked, candidates.question_id.tolist(), strict=True)
        is_original += [candidate in originals[question] for question, candidate in pairs]
        times += [known_after[question] for question in asked]
    joined = {name: np.concatenate(values) for name, values in evidence.items()}
    return joined, np.array(is_original, bool), np.array(times, "datetime64[us]")


def _fit(
    evidence: dict[str, Floats], is_original: Flags, known_after: Numbers, start: np.datetime64
) -> dict[str, float] | None:
    known = known_after < start
    if np.bincount(is_original[known], minlength=2).min() < _FEWEST_ORIGINALS:
        return None
    columns = np.column_stack([values[known] for values in evidence.values()])
    fitted = LogisticRegression(solver="newton-cholesky").fit(columns, is_original[known])
    return {INTERCEPT: fitted.intercept_[0]} | dict(zip(evidence, fitted.coef_[0], strict=True))
