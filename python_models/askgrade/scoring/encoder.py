"""Gives drafts the columns that a build's encoder gave its own questions."""

import pyarrow as pa

from askgrade.encoder import files
from askgrade.encoder.extra import require_extra
from askgrade.risk.features import ENCODER
from askgrade.risk.model import RiskModel
from askgrade.scoring.features import LOOKUPS, call_function, side_by_side
from askgrade.scoring.snapshot import Snapshot
from askgrade.search.nearest import find_nearest


class DraftEncoder:
    """It is made from the warehouse alone, and needs no network."""

    def __init__(self, snapshot: Snapshot, model: RiskModel) -> None:
        require_extra(snapshot.release["encoder"])
        from askgrade.encoder.embedding import Embedder
        from askgrade.encoder.reading import Reader

        stored = files.from_table(snapshot.cursor().table("serving.encoder_files").to_arrow_table())
        self._snapshot, self._embedder = snapshot, Embedder(stored)
        self._reader = Reader(stored) if ENCODER in model.constants else None

    def encode(self, drafts: pa.Table) -> pa.Table:
        """Add the embeddings, all that is found by them, and the tuned encoder's readings."""
        snapshot = self._snapshot
        assert snapshot.embeddings
        drafts = drafts.append_column("embedding", self._embedder.embed(drafts))
        nearest = find_nearest(snapshot.index, snapshot.embeddings, drafts)
        asked = drafts.select(["question_id", "asked_at"])
        features = LOOKUPS.submit(
            call_function, snapshot, "meaning_features", drafts=asked, nearest=nearest
        )
        readings = [self._reader.read(drafts)] if self._reader else []
        return side_by_side(drafts, nearest, features.result(), *readings)
