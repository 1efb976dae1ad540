"""Gathers the studies' and the risk's figures from several warehouses, site beside site."""

from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

import duckdb

from askgrade.errors import AskgradeError
from askgrade.warehouse import open_results

Row = dict[str, Any]

_FIGURES = """
    select
        paper, source_table, dataset, configuration, measure, published,
        measured, measured_low, measured_high, measured_on, is_as_published, values_used, reason
    from studies.paper_comparison
    union all by name
    select
        'risk' as source_table, 'recent' as dataset, method as configuration, 'roc_auc' as measure,
        roc_auc as measured, roc_auc_low as measured_low, roc_auc_high as measured_high,
        bad_count + good_count as measured_on, reason
    from unnest(['risk', 'text_risk', 'tree', 'expansion', 'naive_bayes', 'tfidf_logistic'])
        as methods (method)
    left join studies.risk_scores using (method)
    join studies.experiments on name = 'model_card'
    order by paper desc nulls last, try_cast(source_table as integer), source_table, dataset,
        configuration, measure
"""


def compare(
    warehouses: Sequence[Path], tables: Collection[str] = (), measures: Collection[str] = ()
) -> list[Row]:
    """A row for each figure and site. A figure that none of the sites has is left out."""
    found = {path: _read(path) for path in warehouses}
    labels = _labels({path: site for path, (site, _) in found.items()})
    figures: dict[tuple[Any, ...], list[Row]] = {}
    for path, (_, rows) in found.items():
        for row in rows:
            key = row["source_table"], row["dataset"], row["configuration"], row["measure"]
            figures.setdefault(key, []).append({"site": labels[path], **row})
    _check("table", tables, [key[0] for key in figures])
    _check("measure", measures, [key[3] for key in figures])
    chosen = [
        row
        for (table, _, _, measure), rows in figures.items()
        if (not tables or table in tables) and (not measures or measure in measures)
        if any(row["measured"] is not None for row in rows)
        for row in rows
    ]
    if not chosen:
        raise AskgradeError(
            "None of these sites has such a figure. `askgrade summary` says what each one skipped."
        )
    return chosen


def _read(path: Path) -> tuple[str, list[Row]]:
    with open_results(path) as connection:
        [(site, is_synthetic)] = connection.sql(
            "select site, is_synthetic from meta.build"
        ).fetchall()
        try:
            rows = connection.sql(_FIGURES).to_arrow_table().to_pylist()
        except duckdb.BinderException:
            raise AskgradeError(
                f"An earlier askgrade built {path}. Run `askgrade build` on it again."
            ) from None
    return f"{site} (synthetic data)" if is_synthetic else site, rows


def _labels(sites: dict[Path, str]) -> dict[Path, str]:
    """Warehouses of one site are told apart by their files' names, or else by their paths."""
    same_site = Counter(sites.values())
    same_name = Counter((site, path.name) for path, site in sites.items())
    return {
        path: site
        if same_site[site] == 1
        else f"{site} ({path.name if same_name[site, path.name] == 1 else path})"
        for path, site in sites.items()
    }


def _check(kind: str, given: Collection[str], known: list[str]) -> None:
    if unknown := [name for name in given if name not in known]:
        choices = ", ".join(dict.fromkeys(known))
        raise AskgradeError(f"There is no {kind} named {unknown[0]}. Use one of: {choices}.")
