"""What the tuned encoder made of some questions, as the risk model takes it."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from askgrade.arrays import Floats

# The encoder gives log odds under these names, and under those of the problems.
BAD_OUTPUT, DUPLICATE_OUTPUT = "is_bad", "is_duplicate"
# Those that `risk`, `text_risk` and `duplicate_risk` read.
RISK_OUTPUTS = (BAD_OUTPUT, BAD_OUTPUT, DUPLICATE_OUTPUT)
SCHEMA = pa.schema(
    {
        "encoder_log_odds": pa.map_(pa.string(), pa.float32()),
        # The sentence that tells most, and what it adds to the log odds of being bad.
        "encoder_sentence": pa.string(),
        "encoder_push": pa.float32(),
    }
)


def encoder_log_odds(questions: pa.Table, outputs: Sequence[str]) -> Floats:
    """A column for each output. It holds NaN where the encoder gave none."""
    given = questions["encoder_log_odds"]
    columns = [pc.map_lookup(given, output, "first").to_numpy() for output in outputs]
    return np.array(columns, np.float64).T
