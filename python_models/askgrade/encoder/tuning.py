"""Fine-tunes the encoder on a site's own outcomes, one period after another.

The weights that have learnt a period read the next one, so every reading is a forecast. The
constants were chosen on time splits inside `train`.
"""

import json
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import safetensors.torch
import torch
from numpy.typing import NDArray
from scipy.special import logit
from torch.nn.functional import binary_cross_entropy_with_logits

from askgrade.arrays import Flags, Integers
from askgrade.encoder.files import OUTPUTS, TUNED, Files, to_table
from askgrade.encoder.network import Network
from askgrade.encoder.passages import READ_TOKENS, parts_of, passage
from askgrade.progress import progress
from askgrade.risk.features import FEWEST_OF_A_PROBLEM
from askgrade.risk.readings import BAD_OUTPUT, DUPLICATE_OUTPUT

_EPOCHS = 2
_BATCH = 32
# Batches are made of texts of like length, from among this many.
_SORTED_AT_ONCE = 16 * _BATCH
# The peak learning rates. The linear units start from nothing, so they learn faster.
_LAYERS_RATE, _HEAD_RATE = 1e-4, 5e-4
_WARM_UP = 0.06
# Learning the duplicates and the problems too makes the risk better. They count for this much.
_SIDE_WEIGHT = 0.5


def tune(files: Files, examples: pa.Table) -> pa.Table:
    """Learn the rows of int_encoder_examples, and return those of int_tuned_encoders."""
    periods = examples["period"].to_numpy()
    names, outcomes = _outcomes(examples, periods == 1)
    learner = _Learner(Network(files, READ_TOKENS), examples, outcomes, periods == 1)
    plans = {period: learner.plan(periods, period) for period in (1, 2, 3)}
    total = sum(len(batch) for batches in plans.values() for batch in batches)
    tuned = []
    with progress("Tuning the encoder", total) as advance:
        for period, batches in plans.items():
            for batch in learner.learn(batches):
                advance(len(batch))
            rows = to_table({TUNED: learner.weights(), OUTPUTS: json.dumps(names).encode()})
            tuned.append(rows.append_column("period", pa.repeat(period, len(rows))))
    return pa.concat_tables(tuned)


def _outcomes(examples: pa.Table, first: Flags) -> tuple[list[str], NDArray[np.float32]]:
    """The outputs' names, and a column of outcomes for each. Only a bad question has a problem."""
    is_bad, is_duplicate, problems = (
        examples[name].to_numpy() for name in ("is_bad", "is_duplicate", "problem")
    )
    names, counts = np.unique(problems[first & is_bad], return_counts=True)
    columns = {BAD_OUTPUT: is_bad, DUPLICATE_OUTPUT: is_duplicate} | {
        name: np.where(is_bad, problems == name, np.nan)
        for name in names[counts >= FEWEST_OF_A_PROBLEM]
    }
    return list(columns), np.column_stack(list(columns.values())).astype(np.float32)


class _Learner:
    """The encoder's upper layers, with one linear unit for each outcome on its mean token state.

    Dropout stays off, which is both quicker and more accurate here.
    """

    def __init__(
        self,
        network: Network,
        examples: pa.Table,
        outcomes: NDArray[np.float32],
        first: Flags,
    ) -> None:
        self._network = network
        self._tokens = [
            encoding.ids
            for batch in examples.to_batches(_SORTED_AT_ONCE)
            for encoding in network.tokenize([passage(parts_of(row)) for row in batch.to_pylist()])
        ]
        network.upper_layers().float().requires_grad_(True)
        self._head = torch.nn.Linear(network.model.config.hidden_size, outcomes.shape[1])
        known = ~np.isnan(outcomes)
        rates = (np.nansum(outcomes[first], axis=0) + 1) / (known[first].sum(axis=0) + 2)
        self._head.weight.data.zero_()
        self._head.bias.data.copy_(torch.from_numpy(logit(rates)))
        self._head.to(network.device)
        importance = known * np.r_[1, np.full(outcomes.shape[1] - 1, _SIDE_WEIGHT)]
        self._outcomes, self._importance = (
            torch.from_numpy(values.astype(np.float32)).to(network.device)
            for values in (np.nan_to_num(outcomes), importance)
        )
        self._tuned = {n: p for n, p in network.model.named_parameters() if p.requires_grad}
        self._tuned |= dict(self._head.named_parameters("head"))

    def plan(self, periods: Integers, period: int) -> list[Integers]:
        """A period's batches. An epoch repeats as many earlier questions as it has new ones."""
        random, lengths = np.random.default_rng(period), np.array([*map(len, self._tokens)])
        own, earlier = np.flatnonzero(periods == period), np.flatnonzero(periods < period)
        batches = []
        for _ in range(_EPOCHS):
            rows = random.permutation(np.r_[own, random.permutation(earlier)[: len(own)]])
            rows = rows[np.lexsort((lengths[rows], np.arange(len(rows)) // _SORTED_AT_ONCE))]
            starts = random.permutation(np.arange(0, len(rows), _BATCH))
            batches += [rows[start : start + _BATCH] for start in starts]
        return batches

    def learn(self, batches: list[Integers]) -> Iterator[Integers]:
        """Take a step on each batch, and yield it. The rate warms up, and then falls to zero."""
        groups = [
            {"params": self._network.upper_layers().parameters(), "peak": _LAYERS_RATE},
            {"params": self._head.parameters(), "peak": _HEAD_RATE},
        ]
        optimizer = torch.optim.AdamW(groups, fused=True)
        for step, batch in enumerate(batches):
            share = np.interp((step + 0.5) / len(batches), [0, _WARM_UP, 1], [0, 1, 0])
            for group in optimizer.param_groups:
                group["lr"] = group["peak"] * float(share)
            for part in self._network.batches([self._tokens[row] for row in batch]):
                (self._loss(batch[part]) / _BATCH).backward()
            torch.nn.utils.clip_grad_norm_(self._tuned.values(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
            yield batch

    def weights(self) -> bytes:
        return safetensors.torch.save({n: p.detach().half().cpu() for n, p in self._tuned.items()})

    def _loss(self, rows: Integers) -> torch.Tensor:
        network = self._network
        with torch.autocast(
            network.device.type, enabled=network.precision == torch.bfloat16, dtype=torch.bfloat16
        ):
            means = network.forward([self._tokens[row] for row in rows])
        return binary_cross_entropy_with_logits(
            self._head(means),
            self._outcomes[rows],
            self._importance[rows],
            reduction="sum",
        )
