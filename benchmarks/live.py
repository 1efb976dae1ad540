"""How long a moderator waits for `sync` and `queue`, with a local server as the API."""

import os
from pathlib import Path
from unittest.mock import patch

import duckdb

from benchmarks.build import run_askgrade
from tests.live.replay import HOST, Replay

NEW_QUESTIONS = 200
# Enough to hold every question that a sync looks at again.
_KNOWN_QUESTIONS = 10_000


def time_morning(warehouse: Path) -> dict[str, float]:
    """This renames the warehouse's site, and leaves a journal beside it."""
    with duckdb.connect(warehouse) as db:
        if not db.sql("from marts.risk_model limit 1").fetchall():
            return {}
        db.execute("update serving.site set name = ?, is_synthetic = false", [HOST])
    with Replay(warehouse, newest=_KNOWN_QUESTIONS) as api:
        last, highest_id = api.questions[-1]["asked_at"], max(api.by_id)
        # The newest questions are asked once more, a minute apart.
        api.questions += [
            question | {"question_id": 2 * highest_id + place, "asked_at": last + 60 * place}
            for place, question in enumerate(api.questions[-NEW_QUESTIONS:], 1)
        ]
        api.clock = api.questions[-1]["asked_at"]
        with patch.dict(
            os.environ, ASKGRADE_API=api.url, ASKGRADE_API_KEY="", no_proxy="127.0.0.1"
        ):
            synced = run_askgrade(warehouse, "sync")
    return {
        f"askgrade sync of {NEW_QUESTIONS} new questions": synced.seconds,
        "askgrade queue": run_askgrade(warehouse, "queue").seconds,
    }
