"""Checks that the extra `[encoder]` is installed."""

from importlib.util import find_spec

from askgrade.errors import AskgradeError

_PACKAGES = ("torch", "transformers", "tokenizers", "safetensors", "huggingface_hub")


def require_extra(encoder: str) -> None:
    if missing := [name for name in _PACKAGES if find_spec(name) is None]:
        raise AskgradeError(
            f"The encoder {encoder} needs the package {missing[0]}. In the checkout, run: "
            'pip install ".[encoder]"\nTo do without it, run: askgrade build --set encoder='
        )
