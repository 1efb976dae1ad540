"""Gets a pretrained encoder from the Hugging Face hub or a folder, without running its code."""

import json
from pathlib import Path

import huggingface_hub
import safetensors.torch
import transformers
from huggingface_hub import constants, errors

from askgrade.encoder.files import CONFIG, TOKENIZER, WEIGHTS, Files
from askgrade.encoder.network import Network
from askgrade.encoder.passages import READ_TOKENS
from askgrade.errors import AskgradeError

_WANTED = ["*.json", "vocab.txt", "merges.txt", "*.model", "model*.safetensors"]
_LONGEST_WAIT_SECONDS = 24 * 3600
_EXAMPLE = "sentence-transformers/all-MiniLM-L6-v2"


def fetch_encoder(name: str) -> Files:
    """The files that the warehouse keeps of this model, once it has read a sample text."""
    folder = Path(name).expanduser()
    if not folder.is_dir():
        folder = _download(name)
    if not any(folder.glob("*.safetensors")):
        raise AskgradeError(
            f"The encoder {name} has no model.safetensors. askgrade reads no other form of "
            "weights, because opening a pickle can run code."
        )
    try:
        files = _convert(folder)
        network = Network(files, READ_TOKENS)
        network.upper_layers()
        network.mean_states([each.ids for each in network.tokenize(["A sample. " * READ_TOKENS])])
    # The libraries raise errors of many kinds for a model that they cannot use.
    except Exception as error:
        cause = str(error).strip().partition("\n")[0]
        raise AskgradeError(
            f"Cannot use {name} as the encoder: {cause}\nIt must be a BERT-like model that needs "
            f"no code of its own, such as {_EXAMPLE}."
        ) from None
    return files


def _download(name: str) -> Path:
    # Behind a mirror this is often set to decades, which overflows the timer of the hub's client.
    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, _LONGEST_WAIT_SECONDS)
    try:
        return Path(
            huggingface_hub.snapshot_download(name, allow_patterns=_WANTED, ignore_patterns="*/*")
        )
    except errors.HFValidationError:
        raise AskgradeError(
            f"The encoder {name} is neither a folder nor the name of a model, such as {_EXAMPLE}."
        ) from None
    except Exception as error:
        # The hub's own answer is the cause of an error about the empty cache.
        response = getattr(error, "response", getattr(error.__cause__, "response", None))
        if getattr(response, "status_code", None) in (401, 403, 404):
            raise AskgradeError(
                f"The encoder {name} is neither a folder nor a model that the Hugging Face hub "
                "offers. Check its spelling. A private model needs HF_TOKEN."
            ) from None
        cause = str(error.__cause__ or error).strip().partition("\n")[0]
        raise AskgradeError(
            f"Cannot download the encoder {name} from the Hugging Face hub: {cause}\n"
            "Check the network, or set encoder to a folder that holds the model."
        ) from None


def _convert(folder: Path) -> Files:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    model, report = transformers.AutoModel.from_pretrained(
        folder, use_safetensors=True, trust_remote_code=False, output_loading_info=True
    )
    if missing := sorted(key for key in report["missing_keys"] if "pooler" not in key):
        raise ValueError(f"its file lacks the weights {missing[0]}.")
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    if len(tokenizer) <= len(tokenizer.all_special_tokens):
        raise ValueError("it has no tokenizer.json.")
    config = model.config.to_dict()
    for unwanted in ("_name_or_path", "auto_map", "dtype", "transformers_version"):
        config.pop(unwanted, None)
    # Half precision halves the size, and is finer than the bfloat16 that most machines compute in.
    weights = {
        name: tensor.half().contiguous()
        for name, tensor in model.named_parameters()
        if "pooler" not in name
    }
    return {
        CONFIG: json.dumps(config, sort_keys=True).encode(),
        TOKENIZER: tokenizer.backend_tokenizer.to_str().encode(),
        WEIGHTS: safetensors.torch.save(weights),
    }
