"""Reads code blocks out of the docs, so that tests and benchmarks run just what readers see."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def code_blocks(page: str, language: str) -> list[str]:
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", text)


def cookbook_queries() -> list[str]:
    """The cookbook's plain SQL, without its example of a dbt model."""
    return [block for block in code_blocks("docs/cookbook.md", "sql") if "{{" not in block]
