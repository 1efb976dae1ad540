"""Chooses a cut-off of the risk in the user's terms."""

from pathlib import Path
from typing import Any

from askgrade.errors import AskgradeError
from askgrade.live.queue import read_journal
from askgrade.warehouse import open_results, require_risk_model, warehouse_path


def pick_threshold(goal: str, target: float, warehouse: str | Path | None = None) -> dict[str, Any]:
    """The row of marts.pick_threshold, with a workload's cut-off as of the last sync."""
    path = warehouse_path(warehouse)
    with open_results(path) as connection:
        require_risk_model(connection)
        read_journal(connection, path)
        query = "from marts.pick_threshold(?, ?, journal := 'journal')"
        for row in connection.sql(query, params=[goal, target]).to_arrow_table().to_pylist():
            return dict(row)
        query = "select max(promise) from marts.threshold_promises where goal = ?"
        [(nearest,)] = connection.execute(query, [goal]).fetchall()
    hint = f" The nearest that one comes is {nearest:.3g}." if nearest else ""
    raise AskgradeError(f"No cut-off meets {goal} {target:g} on enough training questions.{hint}")
