"""`make docs`: writes docs/tables.md and docs/settings.md from the dbt project's YAML."""

import json
from collections.abc import Iterator
from typing import Any

import yaml

from askgrade.build.settings import declared_settings
from tools.cookbook import ROOT

SCHEMAS = {
    "marts": "The product: questions, their metrics, their neighbours and their risk.",
    "studies": "Both papers' experiments on this site, and the risk model's card.",
    "meta": "What the warehouse holds, and the lists that models share.",
    "staging": "The dump's own tables, typed and renamed. A table that the dump lacks is empty.",
}
GENERATED = "<!-- Written by `make docs` from the YAML under dbt_project/. Edit that instead. -->"
SETTINGS_INTRODUCTION = """\
Give a setting as `askgrade build --set seed=1` or `dbt build --vars '{seed: 1}'`. It holds for
later builds until it is given again. `--set seed=` or `{seed: null}` forgets one, and
`askgrade build --reset` or `{reset: true}` forgets all but `dump`. A dump of another site starts
from the defaults. Sites are told apart by their posts' ids and dates, not by their files' names.
All settings are checked before any work, and `meta.build` records them.
"""


def pages() -> dict[str, str]:
    return {"docs/tables.md": "\n".join(_tables()), "docs/settings.md": "\n".join(_settings())}


def _tables() -> Iterator[str]:
    yield f"{GENERATED}\n\n# Tables\n"
    yield "The same descriptions are DuckDB comments in the warehouse, and show in `dbt docs`."
    yield "The schemas `raw`, `intermediate` and `serving` are private, and may change.\n"
    public = sorted(_declared(), key=lambda pair: pair[1]["name"])
    for schema, purpose in SCHEMAS.items():
        tables = [table for its_schema, table in public if its_schema == schema]
        links = ", ".join(f"[{table['name']}](#{schema}{table['name']})" for table in tables)
        yield f"## {schema}\n\n{purpose}\n\n{links}\n"
        for table in tables:
            yield f"### {schema}.{table['name']}\n\n{table['description']}\n"
            if columns := table.get("columns"):
                yield "| column | type | meaning |\n| --- | --- | --- |"
                yield from (
                    _row(f"`{c['name']}`", c.get("data_type"), c["description"]) for c in columns
                )
                yield ""


def _declared() -> Iterator[tuple[str, dict[str, Any]]]:
    for path in (ROOT / "dbt_project").rglob("*.yml"):
        kind, layer, *_ = path.relative_to(ROOT / "dbt_project").parts
        for table in yaml.safe_load(path.read_bytes()).get(kind, []):
            schema = layer if kind == "models" else "meta"
            if not table["name"].startswith("int_"):
                yield schema, table


def _settings() -> Iterator[str]:
    yield f"{GENERATED}\n\n# Settings\n"
    yield SETTINGS_INTRODUCTION
    yield "| setting | default | range | meaning |\n| --- | --- | --- | --- |"
    for setting in declared_settings(ROOT).values():
        default = "unset" if setting.default is None else f"`{json.dumps(setting.default)}`"
        limits = setting.limits and "{:,} to {:,}".format(*setting.limits)
        yield _row(f"`{setting.name}`", default, limits, setting.description)
    yield ""


def _row(*cells: str | None) -> str:
    return "| " + " | ".join((cell or "").replace("|", r"\|") for cell in cells) + " |"


if __name__ == "__main__":
    for name, text in pages().items():
        (ROOT / name).write_text(text, encoding="utf-8")
