"""`askgrade build` does nothing when nothing has changed, and only then."""

import os
import shutil

import duckdb

from askgrade.build.attempt import Attempt
from askgrade.build.settings import Settings
from askgrade.build.unchanged import is_unchanged
from askgrade.live.journal import open_journal
from askgrade.warehouse import cache_of
from tests.building import ROOT, askgrade, copy_project, dbt_build


def test_a_second_build_leaves_the_file_alone_until_anything_changes(
    warehouse, tiny_dump, other_dump, tmp_path, monkeypatch
):
    monkeypatch.delenv("ASKGRADE_DUMP", raising=False)
    dump = shutil.copytree(tiny_dump, tmp_path / "dump")
    first = askgrade(warehouse, "build", dump, "--set=seed=1")
    written = warehouse.stat().st_mtime_ns
    second = askgrade(warehouse, "build")
    assert "is up to date" in second.stderr
    assert (second.stdout, warehouse.stat().st_mtime_ns) == (first.stdout, written)

    def is_needless(**given):
        return is_unchanged(warehouse, Settings(ROOT, given))

    assert is_needless(dump=str(dump), seed=1)
    for given in ({"seed": 2}, {"seed": None}, {"reset": True}, {"dump": str(other_dump)}):
        assert not is_needless(**given), given

    Attempt().write(cache_of(warehouse))
    assert not is_needless()
    Attempt.forget(cache_of(warehouse))

    for file in (dump / "Posts.xml", warehouse):
        before = file.stat()
        file.touch()
        assert not is_needless(), file
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
        assert is_needless()

    with open_journal(warehouse, "a site", create=True):
        assert not is_needless()


def test_users_models_run_in_every_build(warehouse, tmp_path):
    project = copy_project(tmp_path / "project")
    models = {
        "my_table.sql": "select count(*) as notes from main.my_notes",
        "my_view.sql": "{{ config(materialized='view') }} select 1 as notes",
        "my_frame.py": "def model(dbt, session):\n    return session.sql('select 1 as notes')",
    }
    for name, code in models.items():
        (project / "dbt_project/models/marts" / name).write_text(code)
    dbt_build(warehouse, project=project)
    assert not is_unchanged(warehouse, Settings(project, {}))
    with duckdb.connect(warehouse, read_only=True) as db:
        assert db.sql("from marts.my_table, marts.my_view, marts.my_frame").fetchall() == [
            (1, 1, 1)
        ]
