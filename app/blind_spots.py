"""What a dump cannot tell, judged by what its questions hold."""

from collections.abc import Iterator

import results
import trend_figures
import wording


def blind_spots() -> Iterator[tuple[str, str]]:
    """Each as a heading and a sentence."""
    yield "What a question is worth.", "Votes and closings show only how the community reacted."
    yield from _in_questions()
    # Questions carry their own tags, so a dump loses nothing without that table.
    if missing := results.column(
        "select replace(table_name, '_', ' ') from meta.load_report"
        " where coalesce(rows_read, 0) = 0 and table_name not in ('posts', 'tags') order by 1"
    ):
        yield "Missing tables.", f"It has no table of {wording.listed(missing, 'or')}."
    if constant := results.column(
        "select label from marts.metric_ranges join meta.metrics using (metric)"
        " where is_constant order by position"
    ):
        yield (
            f"{len(constant)} of the metrics.",
            f"These are the same for every question, so they explain nothing here: "
            f"{', '.join(constant)}.",
        )
    if skipped := results.column(
        "select distinct replace(name, '_', ' ') from studies.experiments"
        " where status = 'skipped' and name <> 'encoder' order by 1"
    ):
        yield "Some studies.", f"The dump has too little for all or part of: {', '.join(skipped)}."


def _in_questions() -> Iterator[tuple[str, str]]:
    site = results.row(
        """
        select
            count(score) as scored,
            count(*) filter (len(tags) > 0) as tagged,
            count(*) filter (has_text and not is_text_as_asked) as edited,
            (select highest from marts.metric_ranges where metric = 'body_length') as longest_body,
            (select is_synthetic from meta.build) as is_synthetic
        from marts.questions
        """
    )
    if site["is_synthetic"]:
        yield "Anything about real people.", "Its causes of quality were planted by a generator."
    if not site["longest_body"]:
        yield "What the questions say.", "They have no bodies, so only their titles are read."
    if not site["tagged"]:
        yield "Which topics go badly.", "Its questions have no tags."
    if not site["scored"]:
        yield "What was voted down.", "Its questions have no scores."
    if not trend_figures.has_deleted_questions():
        yield (
            "Deleted questions.",
            "It has none, so the true share of bad ones may be higher, most of all in the past.",
        )
    if site["edited"]:
        yield (
            "What was first written.",
            f"For {wording.count(site['edited'])} it has only the latest text, perhaps since "
            "improved.",
        )
