"""Gives drafts the columns that a build's encoder gave its own questions."""

import pyarrow as pa

from askgrade.encoder import files
from askgrade.encoder.extra import require_extra
from askgrade.scoring.snapshot import Snapshot


class DraftEncoder:
    """It is made from the warehouse alone, and needs no network."""

    def __init__(self, snapshot: Snapshot, *, is_in_risk: bool) -> None:
        require_extra(snapshot.release["encoder"])
        from askgrade.encoder.embedding import Embedder
        from askgrade.encoder.reading import Reader

        stored = files.from_table(snapshot.cursor().table("serving.encoder_files").to_arrow_table())
        self._embedder = Embedder(stored)
        self._reader = Reader(stored) if is_in_risk else None

    def encode(self, drafts: pa.Table) -> pa.Table:
        """Add each draft's `embedding`, and the tuned encoder's reading if the risk has one."""
        drafts = drafts.append_column("embedding", self._embedder.embed(drafts))
        if self._reader:
            reading = self._reader.read(drafts)
            for name in reading.column_names:
                drafts = drafts.append_column(name, reading[name])
        return drafts
