"""The shape of the dbt project, checked over its manifest."""

import json
import re
import shutil
from pathlib import Path

import duckdb
import pytest

from tests.building import ROOT

PUBLIC = {"meta", "staging", "marts", "studies"}
NOT_STORED = {"table_function", "ephemeral"}
FLOW = ["staging", "intermediate", "marts", "studies", "serving"]


@pytest.fixture(scope="module")
def nodes(synthetic_warehouse):
    return json.loads(Path(f"{synthetic_warehouse}.dbt/manifest.json").read_bytes())["nodes"]


def models(nodes):
    return [node for node in nodes.values() if node["resource_type"] == "model"]


def test_refs_point_only_to_earlier_layers(nodes):
    for model in models(nodes):
        for parent in filter(None, map(nodes.get, model["depends_on"]["nodes"])):
            # meta describes the flow from beside it, and seeds come before all of it.
            if "meta" not in (model["fqn"][1], parent["fqn"][1]) and parent in models(nodes):
                assert FLOW.index(parent["fqn"][1]) <= FLOW.index(model["fqn"][1]), model["name"]


def test_a_folders_name_is_its_schema(nodes):
    assert {model["name"] for model in models(nodes) if model["schema"] != model["fqn"][1]} == set()


def test_every_model_is_published_with_meta_build(nodes):
    ancestors, unvisited = set(), ["model.askgrade.build"]
    while unvisited:
        if (name := unvisited.pop()) in nodes and name not in ancestors:
            ancestors.add(name)
            unvisited += nodes[name]["depends_on"].get("nodes", [])
    assert {model["unique_id"] for model in models(nodes)} - ancestors == set()


def test_every_python_model_is_reusable(nodes):
    kinds = {m["config"]["materialized"] for m in models(nodes) if m["language"] == "python"}
    assert kinds == {"reusable_table"}


def test_compiled_sql_runs_in_a_plain_console(nodes, db):
    in_sql = [model for model in models(nodes) if model["language"] == "sql"]
    compiled = {model["compiled_code"]: model["config"]["materialized"] for model in in_sql}
    assert [sql for sql in compiled if re.search("getvariable|read_parquet", sql)] == []
    queries = [sql for sql, kind in compiled.items() if kind != "table_function"]
    assert len(queries) > 80
    for query in queries:
        db.execute(f"describe {query}")


def test_nothing_outside_dbt_reads_the_private_schemas():
    folders = [ROOT / "app", ROOT / "python_models"]
    files = [file for folder in folders for file in folder.rglob("*.py")]
    readers = {
        file.parent.name for file in files if re.search(r"\bintermediate\.\w", file.read_text())
    }
    assert readers == {"build"}


def test_every_model_is_described_and_every_public_table_has_a_tested_key(nodes):
    keyed = {
        node["attached_node"] for node in nodes.values() if node["name"].startswith("unique_key")
    }
    for model in models(nodes):
        assert model["description"], model["name"]
        if model["schema"] in PUBLIC and model["config"]["materialized"] not in NOT_STORED:
            assert model["unique_id"] in keyed, model["name"]


def test_every_public_column_has_a_comment(db):
    bare = db.sql(
        """
        select table_name, column_name from duckdb_columns()
        where list_contains(?, schema_name) and coalesce(comment, '') = ''
        """,
        params=[list(PUBLIC)],
    )
    assert bare.fetchall() == []


def test_a_copy_under_another_name_reads_whole(synthetic_warehouse, tmp_path):
    copy = shutil.copy(synthetic_warehouse, tmp_path / "elsewhere.duckdb")
    with duckdb.connect(copy, read_only=True, config={"enable_external_access": False}) as db:
        names = db.sql("select table_schema || '.' || table_name from information_schema.tables")
        calls = [
            "marts.pick_threshold('recall', 0.5)",
            "intermediate.metrics_of('intermediate.int_counted_questions')",
        ]
        for source in [*(name for (name,) in names.fetchall()), *calls]:
            rows = db.sql(f"from {source} limit 1").fetchall()
            # Nothing was synced or set aside, there is no encoder, and close reasons are random.
            assert rows or re.search(
                "journal|live_|set_aside|problems|encoder|embed|meaning", source
            ), source
        [(version,)] = db.sql(
            "select tags['storage_version'] from duckdb_databases() where not internal"
        ).fetchall()
    assert version.startswith("v1.5")


def test_stored_views_and_functions_avoid_the_if_that_duckdb_1_5_cannot_read(db):
    stored = db.sql(
        """
        select sql from duckdb_views() where not internal
        union all select macro_definition from duckdb_functions() where not internal
        """
    ).fetchall()
    assert len(stored) > 10
    assert [sql for (sql,) in stored if re.search(r'\bif"?\(', sql)] == []
