"""The few lines that end a build."""

from pathlib import Path
from textwrap import fill
from typing import Any

from duckdb import DuckDBPyConnection

from askgrade.build.attempt import unfinished_build
from askgrade.caveats import built_when, unknown_reasons, weak_risk
from askgrade.warehouse import cache_of, open_results, read_rows

_RIVALS = {
    "tree": "the first paper's tree",
    "expansion": "the second paper's expansion",
    "naive_bayes": "Naive Bayes on words",
    "tfidf_logistic": "logistic regression on tf-idf",
}


def summarize(warehouse: Path) -> str:
    with open_results(warehouse) as connection:
        lines = [
            *_site(connection),
            *_prediction(connection),
            *_encoder(connection),
            *filter(None, [weak_risk(connection)]),
            *_scaled(connection),
            *_skipped(connection),
            "",
            *_settings(connection),
            f"The results of {built_when(connection)} are in {warehouse}",
            *filter(None, [unfinished_build(cache_of(warehouse))]),
        ]
    return "\n".join([*lines, "Next: askgrade dashboard"])


def _settings(connection: DuckDBPyConnection) -> list[str]:
    [build] = read_rows(connection, "meta.build")
    given = ", ".join(f"{name}={build[name]}" for name in build["given_settings"])
    return [f"Settings that hold until changed or --reset: {given}."] if given else []


def _site(connection: DuckDBPyConnection) -> list[str]:
    [(site, is_synthetic, total, bad, first, last, queued, set_aside, tables)] = connection.sql(
        """
        select
            (select site from meta.build), (select is_synthetic from meta.build),
            count(*), count(*) filter (is_bad), min(asked_at)::date, max(asked_at)::date,
            (select count(*) from marts.review_queue),
            (select sum(rows_set_aside) from meta.load_report),
            (
                select string_agg(replace(table_name, '_', ' '), ', ' order by table_name)
                from meta.load_report where rows_read > 0
            )
        from marts.questions
        """
    ).fetchall()
    name = f"{site} (made-up data, not a real site)" if is_synthetic else site
    if not total:
        return [f"{name}: no questions."]
    unknown = unknown_reasons(connection)
    outcome = "closed for any reason, deleted" if unknown else "rejected"
    lines = [
        f"{name}: {total:,} question{'s' * (total != 1)} from {first} to {last}.",
        f"The dump's tables: {tables}.",
        f"{bad:,} ({bad / total:.1%}) were {outcome} or voted down. {queued:,} are in the queue.",
        *([fill(unknown, 100)] if unknown else []),
    ]
    if set_aside:
        lines.append(f"{set_aside:,} rows of the dump were set aside: see meta.load_report.")
    return lines


def _prediction(connection: DuckDBPyConnection) -> list[str]:
    rows = connection.table("studies.risk_scores").to_arrow_table().to_pylist()
    scores: dict[str, Any] = {row["method"]: row for row in rows}
    if not (risk := scores.get("risk")):
        return []
    name = max(_RIVALS, key=lambda rival: scores[rival]["roc_auc"])
    best = scores[name]
    lead = f"The risk differs from it by {best['risk_lead']:+.3f}"
    if best["risk_lead_low"] is not None:
        lead += f" ({best['risk_lead_low']:+.3f} to {best['risk_lead_high']:+.3f})"
    return [
        f"On the newest {risk['bad_count'] + risk['good_count']:,} settled questions "
        f"({risk['bad_count']:,} bad), the risk has an AUC of {risk['roc_auc']:.3f} "
        f"({risk['roc_auc_low']:.3f} to {risk['roc_auc_high']:.3f}).",
        f"Its best rival, {_RIVALS[name]}, has {best['roc_auc']:.3f}, and a coin 0.5.",
        f"{lead}.",
    ]


def _encoder(connection: DuckDBPyConnection) -> list[str]:
    """Where the encoder is left out of the risk, `_skipped` says why."""
    query = "select roc_auc_added from studies.risk_ablation where family = 'encoder'"
    return [
        f"The encoder changes the risk's AUC by {added:+.3f}."
        for (added,) in connection.sql(query).fetchall()
    ]


def _skipped(connection: DuckDBPyConnection) -> list[str]:
    skipped = connection.sql(
        """
        select
            string_agg(
                if(name in ('trees', 'quality_functions'), name || ' on ' || dataset, name),
                ', ' order by name, dataset
            ),
            reason,
            remedy
        from studies.experiments where status = 'skipped' group by reason, remedy order by all
        """
    ).fetchall()
    lines = []
    for names, reason, remedy in skipped:
        lines.append(fill(f"- {names}: {reason}", 100, subsequent_indent="  "))
        lines += [f"  This makes it run: {remedy}"] if remedy else []
    return ["", "Skipped:", *lines] if lines else []


def _scaled(connection: DuckDBPyConnection) -> list[str]:
    [(changed, ran)] = connection.sql(
        "select count_if(not is_as_published), count(is_as_published) from studies.experiments"
    ).fetchall()
    if not changed:
        return []
    return [
        f"{changed} of the {ran} experiments that ran depart from the papers' values: "
        "see studies.experiments."
    ]
