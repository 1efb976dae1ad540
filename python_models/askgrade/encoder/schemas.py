"""The tables of the encoder's steps. With no encoder they are empty, and nothing is imported."""

import pyarrow as pa

from askgrade.encoder import files
from askgrade.risk import readings

EMBEDDINGS = pa.schema(
    {
        "question_id": pa.int64(),
        "asked_at": pa.timestamp("us"),
        "digest": pa.string(),
        "embedding": pa.binary(),
    }
)
TUNED_ENCODERS = files.SCHEMA.append(pa.field("period", pa.int64()))
READINGS = readings.SCHEMA.insert(0, pa.field("question_id", pa.int64()))
