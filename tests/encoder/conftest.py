"""Warehouses with an encoder. Their tests are skipped unless the extra `[encoder]` is installed."""

import shutil

import pytest

from askgrade.synthetic.vocabulary import __file__ as words_file
from tests.building import ONE_SAMPLE, dbt_build
from tests.encoder.world import MODEL, write_dump


@pytest.fixture(scope="session")
def extra():
    pytest.importorskip("transformers", reason="the extra [encoder] is not installed")


@pytest.fixture(autouse=True)
def one_thread(monkeypatch):
    """PyTorch's threads wait for each other, which is slow while other tests use the cores."""
    monkeypatch.setenv("OMP_NUM_THREADS", "1")


@pytest.fixture
def world(extra, made_once):
    """`world(planted)` gives the made-up site's warehouse, built with the real model."""

    def built(planted=True):
        dump = made_once(f"world-{planted}", lambda folder: write_dump(folder, planted))
        settings = {"dump": dump, "encoder": MODEL, "generations": 1} | ONE_SAMPLE
        if not planted:
            settings["encoder_questions"] = 400
        return made_once(f"world-{planted}.duckdb", lambda path: dbt_build(path, **settings))

    return built


@pytest.fixture(scope="session")
def small_model(extra, made_once):
    """A folder with an untrained model of another architecture and another kind of tokenizer."""

    def write(folder):
        import torch
        from tokenizers import ByteLevelBPETokenizer
        from tokenizers.processors import RobertaProcessing
        from transformers import PreTrainedTokenizerFast, RobertaConfig, RobertaModel

        pieces = ByteLevelBPETokenizer()
        specials = ["<s>", "<pad>", "</s>"]
        pieces.train([words_file], 1000, 1, show_progress=False, special_tokens=specials)
        pieces.post_processor = RobertaProcessing(("</s>", 2), ("<s>", 0))
        PreTrainedTokenizerFast(tokenizer_object=pieces._tokenizer).save_pretrained(folder)
        torch.manual_seed(0)
        sizes = {"hidden_size": 24, "intermediate_size": 24, "vocab_size": 1100}
        config = RobertaConfig(num_hidden_layers=1, num_attention_heads=1, **sizes)
        RobertaModel(config).save_pretrained(folder)

    return made_once("small-model", write)


@pytest.fixture
def synthetic_with_encoder(made_once, synthetic_warehouse, small_model):
    def build(path):
        shutil.copy(synthetic_warehouse, path)
        dbt_build(path, encoder=small_model, encoder_questions=500)

    return made_once("synthetic-encoder.duckdb", build)
