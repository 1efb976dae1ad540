"""Scores drafts with a warehouse's risk model."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path
from typing import Any, TypedDict

from duckdb import DuckDBPyConnection

from askgrade.drafts.records import BadRecord, Draft
from askgrade.risk.features import Feature, read_features
from askgrade.risk.model import RiskModel
from askgrade.risk.prediction import predict
from askgrade.scoring.features import draft_features
from askgrade.scoring.similar import Similar, describe
from askgrade.search.searcher import Searcher, open_searcher
from askgrade.warehouse import cache_of, open_results, require_risk_model, warehouse_path

_BATCH = 1000


class Reason(TypedDict):
    topic: str
    reason: str
    effect: float
    advice: str | None


class Score(TypedDict):
    id: str | int | None
    link: str | None
    title: str
    risk: float
    text_risk: float
    reasons: list[Reason]
    similar: list[Similar]


@dataclass(frozen=True)
class _Loaded:
    build: tuple[Any, ...]
    model: RiskModel
    features: list[Feature]
    searcher: Searcher


_loaded: dict[Path, _Loaded] = {}


def score_drafts(drafts: Sequence[Draft], warehouse: str | Path | None = None) -> list[Score]:
    """Give each draft its risk, its reasons and its similar earlier questions, in order.

    The model stays in memory between calls, but the file is open only during one, so a build can
    run in between. Raises AskgradeError when the warehouse has no finished risk model.
    """
    path = warehouse_path(warehouse)
    with open_results(path) as connection:
        loaded = _load(connection, path)
        if not drafts:
            return []
        questions, found = draft_features(connection, loaded.searcher, drafts)
        neighbours = describe(connection, found, len(drafts))
    predictions = predict(loaded.model, questions, loaded.features).to_pylist()
    return [
        Score(
            id=draft.id,
            link=draft.link,
            title=draft.title,
            risk=prediction["risk"],
            text_risk=prediction["text_risk"],
            reasons=prediction["reasons"],
            similar=similar,
        )
        for draft, prediction, similar in zip(drafts, predictions, neighbours, strict=True)
    ]


def score_records(
    records: Iterable[Draft | BadRecord], warehouse: str | Path | None = None
) -> Iterator[dict[str, Any]]:
    """Score any number of records in order. A bad one gives its `line` and `error` instead."""
    remaining = iter(records)
    while batch := list(islice(remaining, _BATCH)):
        scores = iter(score_drafts([r for r in batch if isinstance(r, Draft)], warehouse))
        for record in batch:
            yield dict(next(scores)) if isinstance(record, Draft) else asdict(record)


def _load(connection: DuckDBPyConnection, path: Path) -> _Loaded:
    [build] = connection.sql(
        "select fingerprint from meta.fingerprints where model = 'risk_model'"
    ).fetchall()
    if path not in _loaded or _loaded[path].build != build:
        require_risk_model(connection)
        _loaded[path] = _Loaded(
            build,
            RiskModel.from_table(connection.table("marts.risk_model").to_arrow_table()),
            read_features(connection.table("intermediate.int_risk_feature_list").to_arrow_table()),
            open_searcher(connection, cache_of(path)),
        )
    return _loaded[path]
