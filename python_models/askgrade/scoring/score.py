"""Scores drafts with a warehouse's risk model."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from functools import lru_cache
from itertools import batched, chain
from pathlib import Path
from threading import Lock
from typing import Any, TypedDict

import pyarrow as pa

from askgrade.drafts.records import BadRecord, Draft
from askgrade.duplicates.links import Links
from askgrade.duplicates.ranking import rank_originals
from askgrade.encoder.passages import reading_sample
from askgrade.errors import AskgradeError
from askgrade.parallel import map_shards
from askgrade.risk.features import read_features
from askgrade.risk.model import RiskModel
from askgrade.risk.prediction import predict
from askgrade.risk.recipe import TextRecipe
from askgrade.scoring.encoder import DraftEncoder
from askgrade.scoring.features import draft_features, side_by_side
from askgrade.scoring.similar import KnownQuestions, Original, Similar
from askgrade.scoring.snapshot import OUTDATED, Snapshot, open_snapshot
from askgrade.scoring.tags import SiteTags, UnknownTag
from askgrade.text.measures import measured_sample
from askgrade.warehouse import file_state, warehouse_path

_BATCH = 1000


class Reason(TypedDict):
    topic: str
    reason: str
    effect: float
    advice: str | None
    phrases: list[str]


class Problem(TypedDict):
    problem: str
    probability: float
    is_likely: bool


class Score(TypedDict):
    id: str | int | None
    link: str | None
    title: str
    risk: float
    text_risk: float
    reasons: list[Reason]
    similar: list[Similar]
    duplicate_risk: float
    is_likely_duplicate: bool
    duplicates: list[Original]
    problems: list[Problem]
    unknown_tags: list[UnknownTag]


class PublishedModel:
    """The risk model of one build, in memory. Threads can share it."""

    def __init__(self, snapshot: Snapshot) -> None:
        if reason := snapshot.release["why_no_model"]:
            raise AskgradeError(reason)
        self.snapshot = snapshot
        weights, recipe, features, links = (
            snapshot.cursor().table(f"serving.{name}").to_arrow_table()
            for name in ("model_weights", "text_recipe", "model_features", "question_links")
        )
        if recipe["measured_sample"][0].as_py() != measured_sample():
            raise AskgradeError(OUTDATED)
        self._model = RiskModel.from_table(weights, TextRecipe.from_table(recipe))
        self._features = read_features(features)
        self._links = Links(snapshot.index, links, snapshot.embeddings)
        self._encoder = None
        if snapshot.embeddings:
            if recipe["reading_sample"][0].as_py() != reading_sample():
                raise AskgradeError(OUTDATED)
            self._encoder = DraftEncoder(snapshot, self._model)
        self._original_weights = dict(snapshot.release["original_weights"])
        self._tags = SiteTags(snapshot)
        # To a model that never saw a body or a tag, having one would look like something else.
        self.reads_bodies: bool = snapshot.release["has_bodies"]
        self.reads_tags: bool = snapshot.release["has_tags"]

    def score(self, drafts: Sequence[Draft]) -> list[Score]:
        if not drafts:
            return []
        questions, found = draft_features(
            self.snapshot,
            self._tags.keep_known(drafts),
            bodies=self.reads_bodies,
            tags=self.reads_tags,
        )
        if self._encoder:
            questions = self._encoder.encode(questions)
        index = self.snapshot.index
        ranked = rank_originals(index, self._links, self._original_weights, questions, found)
        originals = ranked["originals"].to_pylist()
        ids = [original["question_id"] for original in chain(*originals)]
        known = KnownQuestions(self.snapshot, ids + found["similar_question_id"].to_pylist())
        neighbours = known.similar(found, len(drafts))
        listed = [sum(each["is_bad"] is True for each in similar) for similar in neighbours]
        questions = side_by_side(questions, ranked, pa.table({"listed_bad_neighbours": listed}))
        predictions = predict(self._model, questions, self._features).drop_columns("parts")
        unknown_tags = self._tags.unknown(drafts) if self.reads_tags else [[] for _ in drafts]
        return [
            Score(
                id=draft.id,
                link=draft.link,
                title=draft.title,
                risk=prediction["risk"],
                text_risk=prediction["text_risk"],
                reasons=prediction["reasons"],
                similar=neighbours[row],
                duplicate_risk=prediction["duplicate_risk"],
                is_likely_duplicate=prediction["is_likely_duplicate"],
                duplicates=[
                    known.original(
                        each["question_id"], each["share"] * prediction["duplicate_risk"]
                    )
                    for each in originals[row]
                ],
                problems=prediction["problems"],
                unknown_tags=unknown_tags[row],
            )
            for row, (draft, prediction) in enumerate(
                zip(drafts, predictions.to_pylist(), strict=True)
            )
        ]

    def score_records(self, records: Iterable[Draft | BadRecord]) -> Iterator[dict[str, Any]]:
        """Score any number of records in order. A bad one gives its `line` and `error` instead."""
        batches = batched(records, _BATCH, strict=False)
        return chain.from_iterable(map_shards(self._score_batch, batches))

    def _score_batch(self, records: tuple[Draft | BadRecord, ...]) -> list[dict[str, Any]]:
        scores = iter(self.score([record for record in records if isinstance(record, Draft)]))
        return [dict(next(scores)) if isinstance(each, Draft) else asdict(each) for each in records]


class Scorer:
    """Scores with a warehouse's latest complete build. Between calls it does not hold the file."""

    def __init__(self, warehouse: str | Path | None = None) -> None:
        self.warehouse = warehouse_path(warehouse)
        self._model: PublishedModel | None = None
        self._loading = Lock()

    def model(self) -> PublishedModel:
        """The model that is published now. Keep it to score many batches with one build."""
        with self._loading:
            state = file_state(self.warehouse)
            if self._model is None or self._model.snapshot.warehouse_state != state:
                self._model = PublishedModel(open_snapshot(self.warehouse))
            return self._model

    def score(self, drafts: Sequence[Draft]) -> list[Score]:
        """Give each draft its risks, reasons, problems and related earlier questions, in order.

        Raises AskgradeError when the warehouse has no risk model.
        """
        return self.model().score(drafts)


@lru_cache(maxsize=4)
def shared_scorer(warehouse: Path) -> Scorer:
    return Scorer(warehouse)


def score_drafts(drafts: Sequence[Draft], warehouse: str | Path | None = None) -> list[Score]:
    """`Scorer.score`, with a scorer that stays in memory between calls."""
    return shared_scorer(warehouse_path(warehouse)).score(drafts)
