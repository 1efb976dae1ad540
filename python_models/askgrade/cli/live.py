"""The subcommands of a moderator's day: sync, queue, mark and erase."""

from datetime import datetime

import click

from askgrade.errors import AskgradeError

_question_id = click.argument("question_id", metavar="ID", type=click.IntRange(1, 2**63 - 1))


@click.command()
@click.option(
    "--since",
    type=click.DateTime(["%Y-%m-%d", "%Y-%m-%dT%H:%M:%S", "%Y-%m-%d %H:%M"]),
    metavar="DATE",
    help="Fetch back to this day (UTC), and not to the end of the dump.",
)
@click.option("--set", "assignment", metavar="site=HOST", help="Name a site that has no warehouse.")
def sync(since: datetime | None, assignment: str | None) -> None:
    """Fetch and score new questions, and see how earlier ones turned out.

    It writes only to the journal, and can run during a build. ASKGRADE_API_KEY may hold a key.

    \b
    Examples:
      askgrade sync
      askgrade sync --since 2026-01-01 --set site=travel.stackexchange.com
    """
    if assignment is not None and not assignment.startswith("site="):
        raise click.UsageError("sync takes only --set site=HOST. Give other settings to build.")
    from askgrade.live.sync import sync
    from askgrade.warehouse import warehouse_path

    report = sync(warehouse_path(), since, assignment and assignment.removeprefix("site="))
    click.echo("\n".join(report.lines()))
    if report.error:
        raise AskgradeError(report.error)


@click.command()
@click.option(
    "--per-day",
    type=click.FloatRange(0, 1e9, min_open=True),
    metavar="N",
    help="The workload. By default, the setting reviews_per_day.",
)
@click.option("--all", "everything", is_flag=True, help="List those under the cut-off too.")
@click.option(
    "--days",
    type=click.FloatRange(0, 36500, min_open=True),
    metavar="N",
    help="List only those asked within this many days of the newest.",
)
@click.option("--markdown", is_flag=True, help="Write Markdown, to paste or to mail.")
@click.option("--json", "as_json", is_flag=True, help="Write JSON, as to a pipe.")
def queue(
    per_day: float | None, everything: bool, days: float | None, markdown: bool, as_json: bool
) -> None:
    """List the open, unmarked questions over the cut-off, and the likely duplicates.

    \b
    Examples:
      askgrade queue --per-day 5
      askgrade queue --days 1 --markdown
    """
    from askgrade.cli.queue_output import show_queue
    from askgrade.live.queue import list_queue
    from askgrade.warehouse import warehouse_path

    listing = list_queue(warehouse_path(), per_day, everything=everything, days=days)
    show_queue(listing, markdown=markdown, as_json=as_json)


@click.command()
@_question_id
@click.argument("view", type=click.Choice(["bad", "good", "skip", "undo"]))
def mark(question_id: int, view: str) -> None:
    """Take a question off the queue, or with undo put it back.

    A mark is kept apart from the community's verdict, and trains nothing.

    \b
    Example:
      askgrade mark 1234 bad
    """
    from askgrade.live.marks import mark_question
    from askgrade.warehouse import warehouse_path

    mark_question(warehouse_path(), question_id, None if view == "undo" else view)
    done = "has no mark" if view == "undo" else f"is marked {view}"
    click.echo(f"Question {question_id} {done}.")


@click.command()
@_question_id
def erase(question_id: int) -> None:
    """Erase a question from the journal for good.

    \b
    Example:
      askgrade erase 1234
    """
    from askgrade.live.marks import erase_question
    from askgrade.warehouse import warehouse_path

    erase_question(warehouse_path(), question_id)
    click.echo(
        f"Question {question_id} is erased from the journal. "
        "Unless the dump has it too, the next build drops it from the warehouse."
    )


COMMANDS = (sync, queue, mark, erase)
