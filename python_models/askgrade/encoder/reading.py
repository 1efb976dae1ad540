"""Reads questions with the tuned encoder: their log odds, and the sentences that drive them."""

import json
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import safetensors.torch
import torch
from tokenizers import Encoding

from askgrade.arrays import Floats
from askgrade.encoder.files import OUTPUTS, TUNED, Files, from_table
from askgrade.encoder.network import Network
from askgrade.encoder.passages import READ_TOKENS, Part, parts_of, passage
from askgrade.encoder.progress import progress_bar
from askgrade.encoder.schemas import READINGS
from askgrade.risk.readings import SCHEMA

_ROWS_AT_ONCE = 512


class Reader:
    def __init__(self, files: Files) -> None:
        self._network = Network(files, READ_TOKENS)
        self._outputs: list[str] = json.loads(files[OUTPUTS])
        tuned = safetensors.torch.load(files[TUNED])
        self._weight, self._bias = (
            tuned.pop(name).to(self._network.device, torch.float32)
            for name in ("head.weight", "head.bias")
        )
        self._network.model.load_state_dict(tuned, strict=False)

    @torch.inference_mode()
    def read(self, questions: pa.Table | pa.RecordBatch) -> pa.Table:
        texts = questions.select(["title", "tags", "prose", "code"]).to_pylist()
        parts = [parts_of(row) for row in texts]
        encodings = self._network.tokenize([*map(passage, parts)])
        tokens = [each.ids for each in encodings]
        rows: list[Any] = [None] * len(tokens)
        for batch in self._network.batches(tokens):
            pushes = self._network.token_states([tokens[i] for i in batch]) @ self._weight.T
            log_odds = (pushes.sum(dim=1) + self._bias).tolist()
            for place, own, of_tokens in zip(
                batch, log_odds, pushes[..., 0].cpu().numpy(), strict=True
            ):
                rows[place] = {
                    "encoder_log_odds": dict(zip(self._outputs, own, strict=True)),
                    "encoder_sentences": _sentences(parts[place], encodings[place], of_tokens),
                }
        return pa.Table.from_pylist(rows, SCHEMA)


def read_questions(files: Files, tuned: pa.Table, questions: pa.Table) -> pa.Table:
    """Read each question with the weights that have learnt only the periods before its own."""
    readings = [READINGS.empty_table()]
    with progress_bar("Reading with the encoder", len(questions)) as bar:
        for period in pc.unique(questions["period"]).to_pylist():
            reader = Reader(files | from_table(tuned.filter(pc.field("period") == period - 1)))
            own = questions.filter(pc.field("period") == period).sort_by("question_id")
            for batch in own.to_batches(_ROWS_AT_ONCE):
                readings.append(
                    reader.read(batch).add_column(0, "question_id", batch["question_id"])
                )
                bar.update(len(batch))
    return pa.concat_tables(readings)


def _sentences(parts: list[Part], encoding: Encoding, pushes: Floats) -> list[dict[str, Any]]:
    ends = np.cumsum([len(part.text) + 1 for part in parts])
    is_text = ~np.array(encoding.special_tokens_mask, bool)
    owners = ends.searchsorted(np.array([end for _, end in encoding.offsets])[is_text])
    sums = np.bincount(owners, pushes[: len(is_text)][is_text])
    return [
        {"sentence": part.sentence, "push": round(push, 4)}
        for part, push in zip(parts, sums.tolist(), strict=False)
        if part.sentence
    ]
