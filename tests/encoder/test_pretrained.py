"""A model that cannot be had, or cannot be used safely, is refused with the reason."""

import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pyarrow as pa
import pytest

from askgrade.errors import AskgradeError


@pytest.fixture
def fetch(extra):
    from askgrade.encoder.pretrained import fetch_encoder

    return lambda name: fetch_encoder(str(name))


@pytest.fixture
def model(small_model, tmp_path):
    return shutil.copytree(small_model, tmp_path / "model")


@pytest.fixture
def hub(extra, monkeypatch, tmp_path):
    """A stand-in for the hub, which has no model."""
    from huggingface_hub import constants

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setattr(constants, "ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        yield server
        server.shutdown()


def test_an_unknown_model_is_told_from_no_network(fetch, hub):
    with pytest.raises(AskgradeError, match="Check its spelling"):
        fetch("nobody/nothing")
    hub.shutdown()
    hub.server_close()
    with pytest.raises(AskgradeError, match="Check the network"):
        fetch("nobody/nothing")


def test_a_timeout_of_decades_is_cut_to_what_the_system_can_wait(fetch, hub, monkeypatch):
    from huggingface_hub import constants

    monkeypatch.setattr(constants, "HF_HUB_ETAG_TIMEOUT", 1_500_000_000)
    with pytest.raises(AskgradeError, match="Check its spelling"):
        fetch("nobody/nothing")
    assert constants.HF_HUB_ETAG_TIMEOUT * 1000 < 2**31


def test_a_mistyped_folder_is_not_sought_on_the_hub(fetch, hub, tmp_path):
    with pytest.raises(AskgradeError, match="neither a folder nor the name of a model"):
        fetch(tmp_path / "models" / "mine")


def test_pickled_weights_are_not_opened(fetch, model):
    (model / "model.safetensors").rename(model / "pytorch_model.bin")
    with pytest.raises(AskgradeError, match="pickle"):
        fetch(model)


@pytest.mark.parametrize("model_type", ["roberta", "its_own"])
def test_a_models_own_code_is_never_run(fetch, model, model_type):
    ran = model / "ran"
    (model / "own.py").write_text(f"open({str(ran)!r}, 'w')")
    config = json.loads((model / "config.json").read_text()) | {"model_type": model_type}
    config["auto_map"] = {"AutoConfig": "own.Config", "AutoModel": "own.Model"}
    (model / "config.json").write_text(json.dumps(config))
    if model_type == "roberta":
        assert b"own." not in fetch(model)["config.json"]
    else:
        with pytest.raises(AskgradeError, match="no code of its own"):
            fetch(model)
    assert not ran.exists()


@pytest.mark.parametrize("lost", ["config.json", "tokenizer.json", "half", "a layer"])
def test_an_incomplete_model_is_refused(fetch, model, lost):
    if lost == "half":
        weights = model / "model.safetensors"
        weights.write_bytes(weights.read_bytes()[:50_000])
    elif lost == "a layer":
        config = json.loads((model / "config.json").read_text()) | {"num_hidden_layers": 2}
        (model / "config.json").write_text(json.dumps(config))
    else:
        (model / lost).unlink()
    with pytest.raises(AskgradeError, match="Cannot use"):
        fetch(model)


@pytest.mark.parametrize("has_bfloat16", [False, True])
def test_an_embedding_is_the_librarys_own_mean_state(fetch, model, monkeypatch, has_bfloat16):
    import torch
    import transformers

    from askgrade.encoder.embedding import Embedder

    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": has_bfloat16})
    titles = ["a list?", "how do i sort a very long list of numbers, and then print it?", "é?"]
    ours = Embedder(fetch(model)).embed(pa.table({"title": titles, "prose": [""] * 3}))
    tokenizer = transformers.AutoTokenizer.from_pretrained(model)
    network = transformers.AutoModel.from_pretrained(model)
    for title, embedding in zip(titles, ours.to_pylist(), strict=True):
        states = network(**tokenizer(title, return_tensors="pt")).last_hidden_state
        mean = states[0].mean(dim=0).detach().numpy()
        expected = 127 * mean / np.abs(mean).max()
        assert np.frombuffer(embedding, np.int8) == pytest.approx(expected, abs=3)
