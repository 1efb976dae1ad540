"""Reads questions with the tuned encoder: their log odds, and the sentences that drive them.

A sentence's push is an estimate of how far the log odds would fall if it were deleted: their
gradient with respect to the attention that its tokens get. Trying every deletion would take three
times as long. The tags and the code each count as a sentence, so that none is blamed for them.
"""

import json
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import safetensors.torch
import torch
from tokenizers import Encoding
from torch.overrides import TorchFunctionMode

from askgrade.encoder.files import OUTPUTS, TUNED, Files, from_table
from askgrade.encoder.network import Network
from askgrade.encoder.passages import READ_TOKENS, Part, parts_of, passage
from askgrade.encoder.schemas import READINGS
from askgrade.progress import progress
from askgrade.risk.readings import SCHEMA

_ROWS_AT_ONCE = 512


class Reader:
    """The tuned encoder. Threads can share one."""

    def __init__(self, files: Files) -> None:
        self._network = Network(files, READ_TOKENS)
        self._outputs: list[str] = json.loads(files[OUTPUTS])
        tuned = safetensors.torch.load(files[TUNED])
        self._weight, self._bias = (
            tuned.pop(name).to(self._network.device, torch.float32)
            for name in ("head.weight", "head.bias")
        )
        self._network.model.load_state_dict(tuned, strict=False)

    def read(self, questions: pa.Table | pa.RecordBatch) -> pa.Table:
        texts = questions.select(["title", "tags", "prose", "code"]).to_pylist()
        parts = [parts_of(row) for row in texts]
        encodings = self._network.tokenize([*map(passage, parts)])
        tokens = [each.ids for each in encodings]
        rows: list[Any] = [None] * len(tokens)
        for batch in self._network.batches(tokens):
            # A title alone has no sentence to single out.
            with torch.set_grad_enabled(any(len(parts[place]) > 1 for place in batch)):
                log_odds, pushes = self._read_batch([tokens[place] for place in batch])
            for place, own, of_tokens in zip(batch, log_odds, pushes, strict=True):
                rows[place] = {
                    "encoder_log_odds": dict(zip(self._outputs, own, strict=True)),
                    "encoder_sentences": _by_sentence(parts[place], encodings[place], of_tokens),
                }
        return pa.Table.from_pylist(rows, SCHEMA)

    def _read_batch(self, tokens: list[list[int]]) -> tuple[list[list[float]], list[list[float]]]:
        """Each text's log odds of every outcome, and each token's push on those of being bad."""
        shape = (len(tokens), max(map(len, tokens)))
        emphasis = torch.zeros(shape, device=self._network.device, requires_grad=True)
        with _Emphasising(emphasis):
            log_odds = self._network.forward(tokens, emphasis) @ self._weight.T + self._bias
        pushes = emphasis
        if log_odds.requires_grad:
            [pushes] = torch.autograd.grad(log_odds[:, 0].sum(), emphasis)
        return log_odds.tolist(), pushes.tolist()


class _Emphasising(TorchFunctionMode):
    """Adds each token's emphasis to the attention scores that it gets, in any architecture."""

    def __init__(self, emphasis: torch.Tensor) -> None:
        self._by_key = emphasis[:, None, None, :]

    def __torch_function__(
        self, function: Callable[..., Any], _: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        if function.__name__ == "softmax" and args[0].dim() == 4:
            args = (args[0] + self._by_key.to(args[0].dtype), *args[1:])
        return function(*args, **(kwargs or {}))


def read_questions(files: Files, tuned: pa.Table, questions: pa.Table) -> pa.Table:
    """Read each question with the weights that have learnt only the periods before its own."""
    readings = [READINGS.empty_table()]
    with progress("Reading with the encoder", len(questions)) as advance:
        for period in pc.unique(questions["period"]).to_pylist():
            reader = Reader(files | from_table(tuned.filter(pc.field("period") == period - 1)))
            own = questions.filter(pc.field("period") == period).sort_by("question_id")
            for batch in own.to_batches(_ROWS_AT_ONCE):
                read = reader.read(batch)
                readings.append(read.add_column(0, "question_id", batch["question_id"]))
                advance(len(batch))
    return pa.concat_tables(readings)


def _by_sentence(
    parts: list[Part], encoding: Encoding, pushes: list[float]
) -> list[tuple[str, float]]:
    """The pushes of the sentences that the encoder reaches. A lone one has none."""
    ends = np.cumsum([len(part.text) + 1 for part in parts])
    owners = ends.searchsorted([end for _, end in encoding.offsets]).tolist()
    sums: dict[str, float] = defaultdict(float)
    for owner, is_special, push in zip(owners, encoding.special_tokens_mask, pushes, strict=False):
        if not is_special and parts[owner].source:
            sums[parts[owner].source] += push
    return list(sums.items()) if len(sums) > 1 else []
