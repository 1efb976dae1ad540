"""Chooses a cut-off of the risk in the user's terms."""

from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from askgrade.errors import AskgradeError
from askgrade.warehouse import open_results, warehouse_path


def pick_threshold(goal: str, target: float, warehouse: str | Path | None = None) -> dict[str, Any]:
    """The row of marts.thresholds that best meets `precision`, `recall`, `per_day` or `safety`.

    Sites grow, so `per_day` also gives `recent_threshold`: the lowest cut-off that kept the test
    period within that workload. It rests on no outcome.
    """
    with open_results(warehouse_path(warehouse)) as connection:
        [(reason,)] = connection.sql("select why_no_model from serving.release").fetchall()
        if reason:
            raise AskgradeError(reason)
        picked = connection.sql("from marts.pick_threshold(?, ?)", params=[goal, target])
        rows = picked.to_arrow_table().to_pylist()
        if not rows:
            raise AskgradeError(
                f"No cut-off meets {goal} {target:g} on enough training questions. "
                f"The nearest that one comes is {_nearest(connection, goal):.3g}."
            )
        if goal == "per_day":
            query = "select min(threshold) from marts.thresholds where delivered_per_day <= ?"
            [(rows[0]["recent_threshold"],)] = connection.sql(query, params=[target]).fetchall()
    return dict(rows[0])


def _nearest(connection: DuckDBPyConnection, goal: str) -> float:
    best = "min" if goal == "per_day" else "max"
    query = f"select {best}(promise) from marts.threshold_promises where goal = ?"
    return float(connection.execute(query, [goal]).fetchall()[0][0] or 0)
