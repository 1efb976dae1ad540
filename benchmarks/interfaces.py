"""How long users wait for everything but a build."""

import json
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import duckdb

from askgrade.drafts.records import Draft
from askgrade.duplicates.links import Links
from askgrade.duplicates.ranking import rank_originals
from askgrade.scoring.score import score_drafts
from askgrade.scoring.snapshot import open_snapshot
from askgrade.search.searcher import find_similar
from benchmarks.build import run_askgrade
from benchmarks.timing import timed
from tools.cookbook import cookbook_queries

FILE_SIZE = 20_000
TITLES = 2_000


def newest_records(warehouse: Path) -> list[dict[str, Any]]:
    with duckdb.connect(warehouse, read_only=True) as db:
        newest = db.sql(
            f"""
            select title, coalesce(body_html, '') as body, tags, author_id from marts.questions
            where title is not null order by asked_at desc limit {FILE_SIZE}
            """
        )
        return newest.to_arrow_table().to_pylist()


def time_one_draft(warehouse: Path, records: list[dict[str, Any]]) -> float:
    """The median, in a running process."""
    calls = [partial(score_drafts, [Draft(**record)], warehouse) for record in records[:101]]
    return median(timed(call)[1] for call in calls)


def time_interfaces(warehouse: Path, scratch: Path) -> dict[str, float]:
    records = newest_records(warehouse)
    with duckdb.connect(warehouse, read_only=True) as db:
        has_model = bool(db.sql("from marts.risk_model limit 1").fetchall())
        queries = [timed(partial(_fetch, db, query))[1] for query in cookbook_queries()]

    title = records[0]["title"]
    seconds = {
        "askgrade --help": run_askgrade(warehouse, "--help").seconds,
        "askgrade similar": run_askgrade(warehouse, "similar", "--", title).seconds,
        "askgrade compare": run_askgrade(warehouse, "compare", warehouse).seconds,
        "the slowest cookbook query": max(queries),
    }
    if not has_model:
        return seconds
    file = scratch / "drafts.jsonl"
    file.write_text("\n".join(map(json.dumps, records)))
    return seconds | {
        "askgrade score, one draft": run_askgrade(warehouse, "score", f"--title={title}").seconds,
        f"askgrade score, {len(records):,} drafts": run_askgrade(warehouse, "score", file).seconds,
        "score_drafts, one draft (median)": time_one_draft(warehouse, records),
        f"the originals of {TITLES:,} questions": time_originals(warehouse),
    }


def time_originals(warehouse: Path) -> float:
    """From the titles to each one's nine likeliest originals, on one thread."""
    snapshot = open_snapshot(warehouse)
    stored, index = snapshot.cursor(), snapshot.index
    links = Links(index, stored.table("serving.question_links").to_arrow_table())
    known = stored.table("serving.known_questions").order("asked_at desc").limit(TITLES)
    questions, weights = known.to_arrow_table(), dict(snapshot.release["original_weights"])

    def find() -> None:
        found = find_similar(
            index, questions["title"].to_pylist(), questions["asked_at"].to_numpy()
        )
        rank_originals(index, links, weights, questions, found)

    return timed(find)[1]


def _fetch(db: duckdb.DuckDBPyConnection, query: str) -> None:
    db.sql(query).fetchall()
