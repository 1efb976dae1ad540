"""Reads questions with the tuned encoder: their log odds, and the sentence that drives them.

Each sentence is read alone. The one that goes furthest the question's own way is then hidden from
the whole, and its push is what that takes off the log odds. Hiding each in turn would take twice as
long. Gradients and the tokens' own states are cheaper, but miss a single word that decides.
"""

import json

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import safetensors.torch
from tokenizers import Encoding

from askgrade.arrays import Vectors
from askgrade.encoder.files import OUTPUTS, TUNED, Files, from_table
from askgrade.encoder.network import HIDDEN, Network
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
        passages = [
            *map(_Passage, parts, self._network.tokenize([*map(passage, parts)]), strict=True)
        ]
        whole = self._log_odds([each.tokens.tolist() for each in passages])
        alone = self._risks([{s: each.only(s) for s in each.sentences} for each in passages])
        # The bias is about the log odds of the site's own rate of bad questions.
        ways = np.where(whole[:, 0] > self._bias[0], 1, -1)
        without = self._risks([*map(_Passage.without_furthest, passages, alone, ways, strict=True)])
        columns = [
            [dict(zip(self._outputs, row, strict=True)) for row in whole.tolist()],
            [next(iter(rest), None) for rest in without],
            [
                sum(own - n for n in rest.values())
                for own, rest in zip(whole[:, 0], without, strict=True)
            ],
        ]
        return pa.table(columns, schema=SCHEMA)

    def _log_odds(self, tokens: list[list[int]]) -> Vectors:
        return self._network.mean_states(tokens) @ self._weight.T + self._bias

    def _risks(self, variants: list[dict[str, list[int]]]) -> list[dict[str, float]]:
        """The log odds of being bad, for some texts made from each question."""
        tokens = [text for each in variants for text in each.values()]
        log_odds = iter(self._log_odds(tokens)[:, 0].tolist())
        return [dict(zip(each, log_odds, strict=False)) for each in variants]


class _Passage:
    """A question's tokens, and the sentence that each belongs to."""

    def __init__(self, parts: list[Part], encoding: Encoding) -> None:
        self.tokens = np.array(encoding.ids)
        self._is_special = np.array(encoding.special_tokens_mask, bool)
        ends = np.cumsum([len(part.text) + 1 for part in parts])
        owners = ends.searchsorted([end for _, end in encoding.offsets])
        self._sources = np.array([part.sentence for part in parts], object)[owners]
        reached = dict.fromkeys(self._sources[~self._is_special])
        # There is nothing to single out in a title alone.
        self.sentences: list[str] = [*filter(None, reached)] if len(reached) > 1 else []

    def only(self, sentence: str) -> list[int]:
        return self.tokens[self._is_special | (self._sources == sentence)].tolist()

    def without_furthest(self, log_odds: dict[str, float], way: int) -> dict[str, list[int]]:
        """The sentence whose log odds go furthest this way, if any, and the tokens with it hidden.

        It leaves a gap, because closing that would make the question read as a shorter one.
        """
        furthest = sorted(log_odds, key=lambda sentence: way * log_odds[sentence])[-1:]
        return {
            s: np.where(self._is_special | (self._sources != s), self.tokens, HIDDEN).tolist()
            for s in furthest
        }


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
