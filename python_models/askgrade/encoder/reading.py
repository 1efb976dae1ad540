"""Reads questions with the tuned encoder: their log odds, and the sentences that drive them.

A sentence's push is its log odds when it is read alone, less the mean of those of the question's
sentences. The tags and the code each count as one, so that no sentence is blamed for them.

On real questions, deleting the sentence with the largest push moved the log odds 81% as
far as deleting the best one did. Trying every deletion would take three times as long, and each
token's own share of the mean state got only 48%.
"""

import json

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import safetensors.torch
from tokenizers import Encoding

from askgrade.arrays import Vectors
from askgrade.encoder.files import OUTPUTS, TUNED, Files, from_table
from askgrade.encoder.network import Network
from askgrade.encoder.passages import READ_TOKENS, Part, parts_of, passage
from askgrade.encoder.schemas import READINGS
from askgrade.progress import progress
from askgrade.risk.readings import SCHEMA

_ROWS_AT_ONCE = 512


class Reader:
    def __init__(self, files: Files) -> None:
        self._network = Network(files, READ_TOKENS)
        self._outputs: list[str] = json.loads(files[OUTPUTS])
        tuned = safetensors.torch.load(files[TUNED])
        self._weight, self._bias = (
            tuned.pop(name).float().numpy() for name in ("head.weight", "head.bias")
        )
        self._network.model.load_state_dict(tuned, strict=False)

    def read(self, questions: pa.Table | pa.RecordBatch) -> pa.Table:
        texts = questions.select(["title", "tags", "prose", "code"]).to_pylist()
        parts = [parts_of(row) for row in texts]
        encodings = self._network.tokenize([*map(passage, parts)])
        sentences = [*map(_sentence_tokens, parts, encodings)]
        alone = [tokens for each in sentences for tokens in each.values()]
        log_odds = self._log_odds([each.ids for each in encodings] + alone)
        of_sentences, rows = iter(log_odds[len(texts) :, 0]), []
        for whole, own in zip(log_odds[: len(texts)].tolist(), sentences, strict=True):
            pushes = np.fromiter(of_sentences, float, len(own))
            pushes -= pushes.sum() / max(1, len(own))
            rows.append(
                {
                    "encoder_log_odds": dict(zip(self._outputs, whole, strict=True)),
                    "encoder_sentences": list(zip(own, pushes.tolist(), strict=True)),
                }
            )
        return pa.Table.from_pylist(rows, SCHEMA)

    def _log_odds(self, tokens: list[list[int]]) -> Vectors:
        return self._network.mean_states(tokens) @ self._weight.T + self._bias


def read_questions(files: Files, tuned: pa.Table, questions: pa.Table) -> pa.Table:
    """Read each question with the weights that have learnt only the periods before its own."""
    readings = [READINGS.empty_table()]
    with progress("Reading with the encoder", len(questions)) as advance:
        for period in pc.unique(questions["period"]).to_pylist():
            reader = Reader(files | from_table(tuned.filter(pc.field("period") == period - 1)))
            own = questions.filter(pc.field("period") == period).sort_by("question_id")
            for batch in own.to_batches(_ROWS_AT_ONCE):
                readings.append(
                    reader.read(batch).add_column(0, "question_id", batch["question_id"])
                )
                advance(len(batch))
    return pa.concat_tables(readings)


def _sentence_tokens(parts: list[Part], encoding: Encoding) -> dict[str, list[int]]:
    """Each sentence that the encoder reaches, as a text of its own. A lone one needs no reading."""
    ids, is_special = np.array(encoding.ids), np.array(encoding.special_tokens_mask, bool)
    ends = np.cumsum([len(part.text) + 1 for part in parts])
    owners = ends.searchsorted([end for _, end in encoding.offsets])
    sources = np.array([part.source for part in parts], object)[owners]
    sentences = {
        source: ids[is_special | (sources == source)].tolist()
        for source in dict.fromkeys(sources[~is_special])
        if source
    }
    return sentences if len(sentences) > 1 else {}
