"""Turns a warehouse of format 1, whose dump lay in `staging`, into one that a build can finish."""

from typing import Any

from duckdb import DuckDBPyConnection

from askgrade.build.progress import drop_relations
from askgrade.build.settings import Setting
from askgrade.dump.columns import TABLES, fold
from askgrade.dump.typed import schema_of
from askgrade.warehouse import read_rows

# Format 1's expression for each column of the dump, where that is not just its name in snake case.
_RENAMED = {
    "posts": {
        "Tags": "nullif(array_to_string(tags, '|'), '')",
        "LastEditDate": "last_edited_at",
        "LastActivityDate": "last_active_at",
        "ClosedDate": "closed_at",
        "DeletionDate": "deleted_at",
        "CommunityOwnedDate": "community_owned_at",
    },
    "users": {
        "Views": "profile_views",
        "UpVotes": "up_votes_cast",
        "DownVotes": "down_votes_cast",
        "LastAccessDate": "last_seen_at",
    },
    "votes": {"CreationDate": "voted_on"},
    "badges": {
        "Name": "badge_name",
        "Class": "badge_class",
        "TagBased": "is_tag_based",
        "Date": "awarded_at",
    },
    "tags": {"TagName": "tag", "Count": "question_count"},
}
# Users may have objects in the same schemas, so format 1's own are dropped by name.
_OBJECTS = {
    "meta": "build fingerprints",
    "marts": "questions question_metrics similar_questions risk_model",
    "intermediate": """
        author_features metrics_of neighbour_features popularity_metrics readability_metrics
        risk_features structure_features surface_metrics tag_features without_notices
        int_all_risks int_author_record int_author_timeline int_closings int_counted_questions
        int_dated_votes int_duplicate_neighbours int_duplicate_originals int_expansion_answers
        int_expansion_documents int_expansion_experiments int_expansion_grid int_expansion_links
        int_expansion_neighbours int_expansion_outcomes int_expansion_pool
        int_expansion_predictions int_expansion_samples int_first_paper_experiments int_new_risks
        int_newest_accounts int_paper_risks int_quality_fits int_question_labels int_question_text
        int_readability int_recent_questions int_risk_backtest int_risk_experiments
        int_risk_feature_list int_risk_features int_sample_candidates int_search_index
        int_tag_badges int_tag_timeline int_tail_cutoffs int_term_entropy int_term_spread
        int_test_cutoffs int_test_risks int_text_statistics int_tree_fits int_verdict_changes
        int_written_questions
    """,
}


def upgrade_format_1(
    connection: DuckDBPyConnection, build: dict[str, Any], declared: dict[str, Setting]
) -> dict[str, Any]:
    """Move the dump to `raw`, and return the settings that were not at their defaults."""
    report = read_rows(connection, "raw.raw_dump")
    defaults = {name: setting.default for name, setting in declared.items()}
    defaults["site"] = report[0]["site"] if report else None
    is_whole = bool(report) and _staging_holds_the_dump(connection, report)

    drop_relations(
        connection, [f"{schema}.{name}" for schema in _OBJECTS for name in _OBJECTS[schema].split()]
    )
    connection.execute("checkpoint")
    if is_whole:
        for table in TABLES:
            _move_to_raw(connection, table)
        connection.execute("create table raw.dump_tables as from raw.raw_dump")
        connection.execute("create table raw.set_aside as from raw.raw_set_aside")
    staging = [f"staging.stg_{table}" for table in TABLES]
    drop_relations(connection, ["raw.raw_dump", "raw.raw_set_aside", *staging])
    return {
        name: build[name]
        for name, default in defaults.items()
        if name != "dump" and build.get(name) not in (None, default)
    }


def _staging_holds_the_dump(connection: DuckDBPyConnection, report: list[dict[str, Any]]) -> bool:
    """A build that was stopped may have left some tables of one dump, and some of another."""
    set_aside = [row["table_name"] for row in read_rows(connection, "raw.raw_set_aside")]
    return all(
        read_rows(connection, f"(select count(*) as kept from staging.stg_{row['table_name']})")
        == [{"kept": row["rows_read"] - set_aside.count(row["table_name"])}]
        for row in report
    )


def _move_to_raw(connection: DuckDBPyConnection, table: str) -> None:
    key, *others = connection.table(f"staging.stg_{table}").columns
    found = {fold(name): name for name in others} | {"id": key, "creationdate": "created_at"}
    columns = [
        _RENAMED.get(table, {}).get(name) or found.get(fold(name), "null") for name in TABLES[table]
    ]
    connection.from_arrow(schema_of(table).empty_table()).create(f"raw.{table}")
    connection.execute(
        f"insert into raw.{table} select {', '.join(columns)} from staging.stg_{table}"
    )
