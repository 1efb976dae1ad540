"""Chooses a cut-off of the risk in the user's terms."""

from pathlib import Path
from typing import Any

from askgrade.errors import AskgradeError
from askgrade.warehouse import open_results, require_risk_model, warehouse_path


def pick_threshold(goal: str, target: float, warehouse: str | Path | None = None) -> dict[str, Any]:
    """The row of marts.thresholds that best meets `precision`, `recall`, `per_day` or `safety`.

    Sites grow, so `per_day` also gives `recent_threshold`: the lowest cut-off that kept the test
    period within that workload. It rests on no outcome.
    """
    with open_results(warehouse_path(warehouse)) as connection:
        require_risk_model(connection)
        picked = connection.sql("from marts.pick_threshold(?, ?)", params=[goal, target])
        rows = picked.to_arrow_table().to_pylist()
        [(recent,)] = connection.sql(
            "select min(threshold) from marts.thresholds where delivered_per_day <= ?",
            params=[target],
        ).fetchall()
    if not rows:
        raise AskgradeError(
            f"No cut-off gave a {goal.replace('per_day', 'daily workload')} of {target:g} on "
            "enough training questions. Ask for less; marts.thresholds lists what is within reach."
        )
    return dict(rows[0]) | ({"recent_threshold": recent} if goal == "per_day" else {})
