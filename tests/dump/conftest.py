import pytest

from tests.dump.rewriting import contents, loaded


@pytest.fixture(scope="session")
def files(tiny_dump):
    """The bytes of each XML file of a small dump."""
    return contents(tiny_dump)


@pytest.fixture(scope="session")
def twin(tiny_dump, tmp_path_factory):
    """The tables that the clean form of that dump loads as."""
    return loaded(tiny_dump, tmp_path_factory.mktemp("twin"))


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "dump").mkdir()
    return tmp_path / "dump"
