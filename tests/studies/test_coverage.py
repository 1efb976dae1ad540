"""With outcomes dealt at random on a small real site, intervals cover chance as they claim to.

Each round shuffles the outcomes and reruns the models behind one result, as dbt compiled them.
"""

import json
import runpy
import shutil
from pathlib import Path
from types import SimpleNamespace

import duckdb
import numpy as np
import pytest

from tests.building import ROOT

OUTCOME = ["score", "is_bad", "is_rejected", "closed_at", "has_accepted_answer", "quality_class"]


class ShuffledSite:
    def __init__(self, warehouse, copy):
        manifest = json.loads(Path(f"{warehouse}.dbt/manifest.json").read_bytes())
        self.nodes = {node["name"]: node for node in manifest["nodes"].values()}
        self.db = duckdb.connect(shutil.copy(warehouse, copy), config={"threads": 1})
        self.db.execute(
            f"attach ':memory:' as memory; create macro memory.cache_folder() as '{copy}.cache'"
        )
        self.db.execute("create temp table original as from intermediate.int_questions")

    def name(self, model):
        return f"{self.nodes[model]['schema']}.{model}"

    def shuffle(self, seed):
        questions = self.db.sql("from original where is_settled and has_text").to_arrow_table()
        dealt = questions.take(np.random.default_rng(seed).permutation(len(questions)))
        for column in OUTCOME:
            questions = questions.drop_columns(column).append_column(column, dealt[column])
        self.db.execute("create or replace table intermediate.int_questions as from questions")

    def rerun(self, *models):
        for model in models:
            node = self.nodes[model]
            if node["language"] == "python":
                dbt = SimpleNamespace(
                    ref=lambda parent: self.db.table(self.name(parent)),
                    config=SimpleNamespace(meta_get=node["config"]["meta"].get),
                )
                code = runpy.run_path(ROOT / node["original_file_path"])
                self.db.register("fitted", code["model"](dbt, self.db))
            query = "from fitted" if node["language"] == "python" else node["compiled_code"]
            self.db.execute(f"create or replace table {self.name(model)} as {query}")

    def covered(self, table, measure, chance=0.5):
        query = f"select {chance} between {measure}_low and {measure}_high from studies.{table}"
        return [each for (each,) in self.db.sql(query).fetchall() if each is not None]


@pytest.fixture
def site(real_warehouse, tmp_path):
    site = ShuffledSite(real_warehouse("apple.meta-2017-08"), tmp_path / "copy.duckdb")
    yield site
    site.db.close()


def first_paper_rounds(site, seeds):
    # One dataset and one set of metrics keep a round short.
    site.db.execute("delete from intermediate.int_first_paper_experiments where dataset <> 'mixed'")
    site.db.execute("delete from intermediate.int_metric_sets where metric_set <> 'surface'")
    for seed in seeds:
        site.shuffle(seed)
        site.rerun("int_sample_candidates", "int_samples", "int_tree_fits", "tree_scores")
        site.rerun("int_quality_fits", "int_question_qualities", "quality_function_tails")
        yield {
            "area": site.covered("tree_scores", "roc_auc"),
            "precision": site.covered("tree_scores", "precision_bad"),
            "tail": site.covered("quality_function_tails", "precision"),
        }


def second_paper_rounds(site, seeds):
    site.db.execute(
        """
        delete from intermediate.int_expansion_grid where method = 'expansion'
            and (fields, ranking, k, with_answers) <> ('T_TB', 'bm25', 3, false)
        """
    )
    # The pool keeps its members, so one search for all of them serves every round.
    site.db.execute(
        "insert into intermediate.int_expansion_samples by name"
        " select question_id from intermediate.int_expansion_pool"
    )
    site.rerun("int_expansion_neighbours")
    for seed in seeds:
        pool = site.db.sql("from intermediate.int_expansion_pool order by question_id").df()
        pool["score"] = np.random.default_rng(seed).permutation(pool.score)
        pool["is_bad"] = pool.score < 0
        site.db.execute("create or replace table intermediate.int_expansion_pool as from pool")
        site.rerun("int_expansion_samples", "int_expansion_predictions")
        site.rerun("expansion_scores", "expansion_verdict")
        [(verdict,)] = site.db.sql("select verdict from studies.expansion_verdict").fetchall()
        yield {
            "accuracy": site.covered("expansion_scores", "accuracy"),
            "gain": site.covered("expansion_verdict", "accuracy_gain", chance=0),
            "verdict": [verdict == "no better than a coin"],
        }


def coverage(rounds):
    rounds = list(rounds)
    return {name: np.concatenate([each[name] for each in rounds]).mean() for name in rounds[0]}


def test_the_intervals_of_trees_and_tails_cover_a_coin(site):
    found = coverage(first_paper_rounds(site, range(60)))
    assert 0.88 < min(found.values()) < 0.99, found


def test_the_intervals_of_the_expansion_study_cover_no_effect(site):
    found = coverage(second_paper_rounds(site, range(60)))
    assert 0.88 < min(found.values()) < 1, found
