"""Runs a pretrained encoder on texts, on the best hardware at hand."""

import json
import os
from collections.abc import Iterator, Sequence

import joblib
import numpy as np
import safetensors.torch
import torch
from tokenizers import Encoding, Tokenizer
from transformers import AutoConfig, AutoModel

from askgrade.arrays import Integers, Vectors
from askgrade.encoder.files import CONFIG, TOKENIZER, WEIGHTS, Files

# In place of a token, this leaves a gap that the encoder does not look at.
HIDDEN = -1
# On a CPU, a batch is quickest while it fits the processor's cache.
_BATCH_TOKENS = {"cpu": 2048, "cuda": 16_384}
_MOST_PADDING = 32
_TUNED_LAYERS = 3

# PyTorch keeps a compiled kernel for each shape of batch that it has seen. With its default of
# 1,024 they took hundreds of megabytes more, and were no quicker.
for _cache in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
    os.environ.setdefault(_cache, "64")


def hardware() -> tuple[torch.device, torch.dtype]:
    """A GPU if there is one, and bfloat16 where the device computes in it."""
    if torch.cuda.is_available():
        device, has_bfloat16 = "cuda", torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        able = torch.cpu.get_capabilities()
        device, has_bfloat16 = "cpu", able.get("avx512_bf16") or able.get("amx_bf16")
    return torch.device(device), torch.bfloat16 if has_bfloat16 else torch.float32


class Network:
    """An encoder that reads the first `most_tokens` of each text. Threads can share one."""

    def __init__(self, files: Files, most_tokens: int) -> None:
        # PyTorch counts the machine's cores, and not those that a container may use.
        torch.set_num_threads(min(torch.get_num_threads(), joblib.cpu_count()))
        self.device, self.precision = hardware()
        self._tokenizer = Tokenizer.from_str(files[TOKENIZER].decode())
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(most_tokens)
        # A question that mentions [SEP] or <pad> means those letters.
        self._tokenizer.encode_special_tokens = True
        config = AutoConfig.for_model(**json.loads(files[CONFIG]))
        # On a CPU, the fused attention takes up to twice as long to tune in bfloat16.
        attention = "eager" if self.device.type == "cpu" else None
        self.model = AutoModel.from_config(
            config, attn_implementation=attention, trust_remote_code=False
        )
        self.model.load_state_dict(safetensors.torch.load(files[WEIGHTS]), strict=False)
        self.model.eval().requires_grad_(False).to(self.device, self.precision)

    def upper_layers(self) -> torch.nn.ModuleList:
        """The layers that tuning changes. The longest list of modules is the stack of layers."""
        lists = (each for each in self.model.modules() if isinstance(each, torch.nn.ModuleList))
        return max(lists, key=len)[-_TUNED_LAYERS:]

    def tokenize(self, texts: Sequence[str]) -> list[Encoding]:
        return self._tokenizer.encode_batch(list(texts))

    def batches(self, tokens: Sequence[Sequence[int]]) -> Iterator[Integers]:
        """The places of these texts, in batches of like length, so that little is padding."""
        lengths = np.array([*map(len, tokens)], int)
        remaining = np.argsort(-lengths, kind="stable")
        while len(remaining):
            longest = max(1, int(lengths[remaining[0]]))
            alike = np.count_nonzero(lengths[remaining] + _MOST_PADDING >= longest)
            size = min(int(alike), _BATCH_TOKENS[self.device.type] // longest)
            batch, remaining = np.split(remaining, [size])
            yield batch

    @torch.inference_mode()
    def mean_states(self, tokens: Sequence[Sequence[int]]) -> Vectors:
        """A row for each of any number of texts: the mean of its tokens' last states."""
        means = np.empty((len(tokens), self.model.config.hidden_size), np.float32)
        for batch in self.batches(tokens):
            means[batch] = self.forward([tokens[place] for place in batch]).cpu().numpy()
        return means

    def forward(self, tokens: Sequence[Sequence[int]]) -> torch.Tensor:
        """The same for one batch, which tuning can take the gradient of."""
        lengths = np.array([*map(len, tokens)])[:, None]
        padded = np.full((len(tokens), lengths.max(initial=1)), HIDDEN)
        padded[np.arange(padded.shape[1]) < lengths] = np.concatenate(tokens)
        ids = torch.from_numpy(padded).to(self.device)
        mask = ids != HIDDEN
        ids = ids.where(mask, self.model.config.pad_token_id or 0)
        states = self.model(input_ids=ids, attention_mask=mask).last_hidden_state
        return (states.float() * mask[..., None]).sum(dim=1) / mask.sum(dim=1, keepdim=True)
