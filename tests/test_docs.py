"""The docs' code runs, their links lead somewhere, and the generated pages are current."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from askgrade.warehouse import cache_of
from tests.building import BIN, ROOT, copy_project, rows
from tools.cookbook import code_blocks, cookbook_queries
from tools.reference import pages

PAGES = ["README.md", *(f"docs/{page.name}" for page in sorted((ROOT / "docs").glob("*.md")))]


def test_the_generated_pages_are_current():
    for name, text in pages().items():
        assert (ROOT / name).read_text(encoding="utf-8") == text, "Run `make docs`."


@pytest.mark.parametrize("page", PAGES)
def test_every_link_to_a_file_has_its_file(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", (ROOT / page).read_text(encoding="utf-8"))
    assert [target for target in targets if not ((ROOT / page).parent / target).exists()] == []


@pytest.mark.parametrize(
    "query", cookbook_queries(), ids=lambda query: " ".join(query.split())[:50]
)
def test_each_query_of_the_cookbook_finds_something(db, query):
    assert db.sql(query).fetchall()


def test_the_python_examples_run(synthetic_warehouse, tmp_path):
    shutil.copy(synthetic_warehouse, tmp_path / "askgrade.duckdb")
    for page in ("docs/commands.md", "docs/cookbook.md"):
        [example] = code_blocks(page, "python")
        assert subprocess.check_output([sys.executable, "-c", example], cwd=tmp_path).strip()


def test_the_readme_and_a_model_of_ones_own_work_in_a_fresh_checkout(tiny_dump, tmp_path):
    checkout = copy_project(tmp_path / "checkout")
    shutil.copytree(ROOT / "app", checkout / "app")
    for name in (".python-version", "Makefile", "pyproject.toml"):
        shutil.copy2(ROOT / name, checkout)
    # This environment stands in for the one that make would install.
    (checkout / ".venv").mkdir()
    (checkout / ".venv/bin").symlink_to(BIN)
    (checkout / ".venv/.installed").touch()
    [own_model] = [block for block in code_blocks("docs/cookbook.md", "sql") if "{{" in block]
    (checkout / "dbt_project/models/mine").mkdir()
    (checkout / "dbt_project/models/mine/bad_rate_by_weekday.sql").write_text(own_model)

    own_site, demo = code_blocks("README.md", "sh")
    # The dashboard would not return. The real site is not here, and tests/live plays its API.
    script = re.sub(r"(?m)^(make dashboard|askgrade sync|askgrade queue)\b.*$", "", demo + own_site)
    script = re.sub(r"\w+\.stackexchange\.com\.7z", str(tiny_dump), script)
    environment = {name: text for name, text in os.environ.items() if "ASKGRADE" not in name}
    done = subprocess.run(
        ["bash", "-ec", script], cwd=checkout, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    assert '"risk"' in done.stdout
    assert "40 questions" in done.stdout
    assert cache_of(checkout / "askgrade.duckdb").is_dir()
    assert len(rows(checkout / "askgrade.duckdb", "from mine.bad_rate_by_weekday")) == 7
