"""A user's own models and tests, beside askgrade's."""

import pytest

from tests.building import askgrade, contents, copy_project, dbt_build, rows, value
from tools.cookbook import code_blocks


@pytest.fixture
def project(tmp_path):
    return copy_project(tmp_path / "project")


def write(project, name, text):
    file = project / "dbt_project" / name
    file.parent.mkdir(exist_ok=True)
    file.write_text(text)


def test_a_users_model_runs_alone_even_after_a_failed_build(warehouse, project):
    [model] = [block for block in code_blocks("docs/cookbook.md", "sql") if "{{" in block]
    write(project, "models/mine/bad_rate_by_weekday.sql", model)
    write(project, "models/marts/metric_ranges.sql", "select error('it broke')")
    before = contents(warehouse), rows(warehouse, "from meta.build")

    assert "Nothing was published" in dbt_build(warehouse, project=project, seed=1, succeeds=False)
    dbt_build(warehouse, "--select", "bad_rate_by_weekday", command="run", project=project)

    assert len(rows(warehouse, "from mine.bad_rate_by_weekday")) == 7
    assert (contents(warehouse), rows(warehouse, "from meta.build")) == before
    assert "metric_ranges failed" in askgrade(warehouse, "summary").stdout


def test_a_users_failures_hold_nothing_back_and_their_models_are_never_stale(warehouse, project):
    copy = "{{ config(materialized='reusable_table') }} select * from {{ ref('build') }}"
    write(project, "models/marts/my_build.sql", copy)
    write(project, "models/marts/my_broken.sql", "select nothing from {{ ref('questions') }}")
    write(project, "tests/my_failing.sql", "select * from {{ ref('stg_posts') }}")
    write(project, "tests/my_invalid.sql", "select nothing from {{ source('dump', 'posts') }}")
    seeds = "select build.seed, my_build.seed from meta.build, marts.my_build"
    dbt_build(warehouse, "--select", "my_build", command="run", project=project)
    assert "ERROR=3" in dbt_build(warehouse, project=project, seed=1, succeeds=False)
    assert rows(warehouse, seeds) == [(1, 0)]
    assert "failed" not in askgrade(warehouse, "summary").stdout
    dbt_build(warehouse, "--select", "my_build", command="run", project=project)
    assert rows(warehouse, seeds) == [(1, 1)]


def test_an_edited_model_is_published_only_with_all_that_follows_it(warehouse, project):
    labels = project / "dbt_project/macros/sql/verdicts.sql"
    labels.write_text(labels.read_text().replace("score < 0", "score < 99"))
    before = contents(warehouse)
    output = dbt_build(warehouse, "--select", "+questions", command="run", project=project)
    assert "Nothing was published" in output
    assert contents(warehouse) == before

    for command in ("seed", "run"):
        dbt_build(warehouse, command=command, project=project)
    assert value(warehouse, "select bool_and(is_bad) from marts.questions")


@pytest.mark.parametrize("command", ["test", "source freshness", "docs generate"])
def test_dbts_other_commands_read_the_published_file(warehouse, command):
    before = warehouse.read_bytes()
    dbt_build(warehouse, command=command)
    assert warehouse.read_bytes() == before
