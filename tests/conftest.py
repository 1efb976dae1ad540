"""Warehouses that the tests share. A build takes many seconds, so each is built once a run."""

import os
import sys
from pathlib import Path

import duckdb
import pytest
from filelock import FileLock
from hypothesis import settings
from streamlit.testing.v1 import AppTest

from askgrade.synthetic.community import synthesize
from tests.app.reading import APP
from tests.building import ONE_SAMPLE, REAL_DUMP_SETTINGS, dbt_build

pytest.register_assert_rewrite("tests.cutting")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
sys.path.insert(0, str(APP))
# No test may reach the real API. One that needs an API starts its own, and names it.
os.environ["ASKGRADE_API"] = "unset in tests"
os.environ["no_proxy"] = "127.0.0.1"
os.environ.pop("ASKGRADE_API_KEY", None)


@pytest.fixture(scope="session")
def made_once(tmp_path_factory):
    """`made_once(name, make)` gives a path that `make` has filled, shared by all test processes."""
    root = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        root = root.parent

    def made(name, make):
        path, done = root / name, root / f"{name}.done"
        with FileLock(root / f"{name}.lock"):
            if not done.exists():
                make(path)
                done.touch()
        return path

    return made


@pytest.fixture(scope="session")
def synthetic_warehouse(made_once):
    """The path of the default build: the synthetic community, where every study runs."""
    return made_once("synthetic.duckdb", lambda path: dbt_build(path, plain=True))


@pytest.fixture(scope="session")
def tiny_dump(made_once):
    return made_once("tiny", lambda folder: synthesize(folder, questions=40, seed=1))


@pytest.fixture(scope="session")
def tiny_warehouse(made_once, tiny_dump):
    """The path of a warehouse with too few questions for any study or model."""
    return made_once("tiny.duckdb", lambda path: dbt_build(path, dump=tiny_dump))


@pytest.fixture(scope="session")
def unplanted_warehouse(made_once):
    """The path of a warehouse whose outcomes were dealt at random."""
    dump = made_once("unplanted", lambda folder: synthesize(folder, seed=2, planted=False))
    return made_once("unplanted.duckdb", lambda path: dbt_build(path, dump=dump, **ONE_SAMPLE))


@pytest.fixture(scope="session")
def real_dumps():
    folder = os.environ.get("ASKGRADE_TEST_DUMPS")
    if not folder:
        pytest.skip("ASKGRADE_TEST_DUMPS does not name a folder of real dumps")
    return Path(folder).absolute()


@pytest.fixture(scope="session")
def real_warehouse(made_once, real_dumps):
    """`real_warehouse(name)` gives the path of that real dump's warehouse."""

    def built(name):
        # The tests of the intervals' coverage run that site's compiled SQL.
        chosen = REAL_DUMP_SETTINGS.get(name, {}) | {"plain": name == "apple.meta-2017-08"}
        file = name.replace(".", "-") + ".duckdb"
        return made_once(file, lambda path: dbt_build(path, dump=real_dumps / name, **chosen))

    return built


@pytest.fixture
def db(synthetic_warehouse):
    """A read-only connection to the synthetic warehouse."""
    with duckdb.connect(synthetic_warehouse, read_only=True) as connection:
        yield connection


@pytest.fixture
def visit(monkeypatch):
    """`visit(warehouse, page, **query)` opens a page of the dashboard, which must not fail."""

    # AppTest leaves the dashboard as `__main__`, which any process spawned later would run.
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])

    def opened(warehouse, page, /, **query):
        monkeypatch.setenv("ASKGRADE_WAREHOUSE", str(warehouse))
        app = AppTest.from_file(APP / "streamlit_app.py", default_timeout=60).run()
        app.switch_page(f"views/{page}.py")
        app.query_params.update({name: str(value) for name, value in query.items()})
        assert not app.run().exception
        return app

    return opened


@pytest.fixture
def without_the_extra(tmp_path, monkeypatch):
    """Processes that the test starts cannot import the packages of the extra `[encoder]`."""
    names = ["torch", "transformers", "tokenizers", "safetensors", "huggingface_hub"]
    (folder := tmp_path / "blocked").mkdir()
    # Not a None in `sys.modules`, which SciPy would take for PyTorch.
    code = (
        "from importlib.machinery import PathFinder\n"
        "find = PathFinder.find_spec\n"
        f"PathFinder.find_spec = lambda name, *rest: None if name in {names} else find(name, *rest)"
    )
    (folder / "sitecustomize.py").write_text(code)
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
