"""What a reader must be told about a warehouse's results. Each is a sentence, or None."""

from datetime import UTC, datetime
from pathlib import Path

from duckdb import DuckDBPyConnection

from askgrade.build.attempt import unfinished_build
from askgrade.warehouse import cache_of


def weak_risk(connection: DuckDBPyConnection) -> str | None:
    [(is_weak,)] = connection.sql(
        """
        select exists(from marts.risk_model)
            and not exists(from studies.risk_scores where method = 'risk' and is_useful)
        """
    ).fetchall()
    if not is_weak:
        return None
    return "On this site the risk may be little better than a coin, so treat it as a hint."


def unknown_reasons(connection: DuckDBPyConnection) -> str | None:
    [(count,)] = connection.sql(
        "select count(*) from marts.questions where may_be_duplicate"
    ).fetchall()
    if not count:
        return None
    return (
        f"Here bad includes closed for any reason: for {count:,} of the closed questions, the dump "
        "cannot tell whether they were duplicates. Its PostHistory or PostLinks table would tell."
    )


def later_build(connection: DuckDBPyConnection, warehouse: Path) -> str | None:
    if not (state := unfinished_build(cache_of(warehouse))):
        return None
    return f"These are the results of {built_when(connection)}. {state}"


def built_when(connection: DuckDBPyConnection) -> str:
    [(built_at,)] = connection.sql("select built_at from meta.build").fetchall()
    return f"{built_at:%Y-%m-%d %H:%M} UTC"


def sync_age(synced_at: datetime | None) -> str:
    if synced_at is None:
        return "Nothing has been synced, so these are the dump's newest questions."
    minutes = int((datetime.now(UTC) - synced_at.replace(tzinfo=UTC)).total_seconds() / 60)
    units = {"days": 1440, "hours": 60, "minutes": 1}
    ages = [f"{minutes // size} {unit}" for unit, size in units.items() if minutes >= 2 * size]
    return f"Synced {ages[0] if ages else 'moments'} ago, at {synced_at:%Y-%m-%d %H:%M} UTC."
