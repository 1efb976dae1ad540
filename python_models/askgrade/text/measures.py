"""All the measures of text that feed the risk, taken in one go as drafts need them."""

import json

import pyarrow as pa

from askgrade.text.entropy import text_statistics
from askgrade.text.markup import plain_text
from askgrade.text.readability import readability_counts

# The risk does not read term entropy.
_NO_ENTROPIES = pa.schema({"term": pa.string(), "entropy": pa.float64()}).empty_table()
_SAMPLE = """\
I can't get `sort(x)` to work &amp; it's **urgent**, e.g. for naïve users!

- See [this](https://example.com), ![that](a.png) and ~~the~~ <kbd>Ctrl</kbd> key.

> An unpronounceable quotation: qzxblorfication.

    x = [3, 1]
"""


def measure_text(questions: pa.RecordBatch) -> pa.RecordBatch:
    """Render each `body`, and add what int_readability and int_text_statistics hold."""
    texts = plain_text(questions, tidied=True)
    columns: dict[str, pa.Array] = {}
    for part in (texts, readability_counts(texts), text_statistics(texts, _NO_ENTROPIES)):
        columns |= dict(zip(part.schema.names, part.columns, strict=True))
    return pa.record_batch(columns)


def measured_sample() -> str:
    """What this code makes of one fixed question. Code that reads text otherwise gives another."""
    sample = {"question_id": [0], "title": ["Why Sort?"], "body": [_SAMPLE], "is_markdown": [True]}
    [measures] = measure_text(pa.record_batch(sample)).to_pylist()
    # The last digits of a logarithm can differ between machines.
    return json.dumps({k: round(v, 6) if isinstance(v, float) else v for k, v in measures.items()})
