"""The subcommands and their options."""

import os
import sys
from pathlib import Path
from typing import Any, BinaryIO

import click

from askgrade.cli import live
from askgrade.errors import AskgradeError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except AskgradeError as error:
            raise click.ClickException(str(error)) from None


_json_option = click.option(
    "--json", "as_json", is_flag=True, help="Write JSON, as when the output is not a terminal."
)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="askgrade")
def main() -> None:
    """Which new questions will a Stack Exchange community reject, and why?

    The warehouse is the file that ASKGRADE_WAREHOUSE names, by default askgrade.duckdb.

    \b
    Examples:
      askgrade build beer.stackexchange.com.7z
      askgrade sync && askgrade queue
      askgrade dashboard
      askgrade score --title "Best beer?" --body "plz help" --tags taste
    """


for command in live.COMMANDS:
    main.add_command(command)


@main.command()
@click.argument("dump", required=False)
@click.option("--set", "assignments", multiple=True, metavar="NAME=VALUE", help="Change a setting.")
@click.option("--reset", is_flag=True, help="Forget the settings that earlier builds were given.")
def build(dump: str | None, assignments: tuple[str, ...], reset: bool) -> None:
    """Build the warehouse from a dump.

    DUMP is a .7z archive, a folder of XML, CSV or Parquet tables, or a URL. Without it, the dump
    of the last build is used, or in a new warehouse the synthetic community. A setting holds until
    it is set again, and --set NAME= forgets it. The last results can be read throughout.

    \b
    Examples:
      askgrade build
      askgrade build travel.stackexchange.com.7z --set min_views=500 --set seed=1
    """
    from askgrade.heap import collect_garbage_seldom

    collect_garbage_seldom()
    from askgrade.build.settings import Settings, parse_assignments
    from askgrade.build.unchanged import is_unchanged
    from askgrade.cli.summary import summarize
    from askgrade.project import ROOT
    from askgrade.warehouse import warehouse_path

    given = parse_assignments(ROOT, assignments)
    given |= {name: value for name, value in {"reset": reset, "dump": dump}.items() if value}
    failures = []
    if is_unchanged(warehouse_path(), Settings(ROOT, given)):
        click.echo(f"{warehouse_path()} is up to date.", err=True)
    else:
        click.echo(f"Building {warehouse_path()}", err=True)
        # dbt would take options from any .env in this folder or above, which other commands ignore.
        os.environ["PYTHON_DOTENV_DISABLED"] = "1"
        from askgrade.build.run import run_build

        failures = run_build(warehouse_path(), given)
    click.echo(summarize(warehouse_path()))
    if failures:
        heading = "askgrade's results are published, but not all of your own models and tests ran."
        raise AskgradeError("\n".join([heading, *failures]))


@main.command()
def summary() -> None:
    """Say what the warehouse holds and how well prediction works."""
    from askgrade.cli.summary import summarize
    from askgrade.warehouse import warehouse_path

    click.echo(summarize(warehouse_path()))


@main.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8501, show_default=True)
def dashboard(port: int) -> None:
    """Serve the dashboard to this machine only."""
    from askgrade.project import ROOT

    options = {
        "server.address": "127.0.0.1",
        "server.port": port,
        "server.headless": "true",
        "server.fileWatcherType": "none",
        "browser.gatherUsageStats": "false",
        "client.toolbarMode": "viewer",
        "client.showErrorLinks": "false",
        # st.pagination always has a default, and Streamlit would warn when the address sets it.
        "global.disableWidgetStateDuplicationWarning": "true",
        "runner.magicEnabled": "false",
        "theme.base": ROOT / "app" / "theme.toml",
    }
    command = [sys.executable, "-m", "streamlit", "run", str(ROOT / "app" / "streamlit_app.py")]
    # Without these, a web page could reach the dashboard by pointing its own name at loopback.
    command += ["--server.allowedHosts=127.0.0.1", "--server.allowedHosts=localhost"]
    os.execv(sys.executable, command + [f"--{name}={value}" for name, value in options.items()])


@main.command()
@click.argument("file", type=click.File("rb"), required=False)
@click.option("--title", default="", help="A draft's title.")
@click.option("--body", default="", help="Its body, in Markdown.")
@click.option("--tags", default="", metavar="A,B", help="Its tags.")
@click.option("--author", type=int, metavar="ID", help="Its author's user id.")
@_json_option
def score(
    file: BinaryIO | None, title: str, body: str, tags: str, author: int | None, as_json: bool
) -> None:
    """Give a draft its risk, reasons and similar questions.

    FILE holds many drafts, as JSON Lines, CSV or a saved page of the Stack Exchange API; - is
    standard input. Each gives a line of JSON, in order. A bad record gives its line and its error,
    does not stop the others, and makes the exit status 1.

    \b
    Examples:
      askgrade score --title "Why does my loop stop?" --body "It ends early." --tags python
      askgrade score new-questions.jsonl > scores.jsonl
    """
    if bool(file) == bool(title or body or tags or author is not None):
        raise click.UsageError("Give either a FILE, or a draft with --title and --body.")
    from askgrade.heap import collect_garbage_seldom

    collect_garbage_seldom()
    from askgrade.cli.output import note_unfinished_build, show_score, warn_if_weak, write_json
    from askgrade.drafts.records import Draft, parse_tags
    from askgrade.scoring.score import Scorer

    model = Scorer().model()
    note_unfinished_build()
    if file is None:
        [result] = model.score([Draft(title, body, parse_tags(tags), author)])
        show_score(result, as_json)
        return
    from askgrade.drafts.files import read_drafts

    warn_if_weak(err=True)
    failed = False
    for record in model.score_records(read_drafts(file, needs_body=model.reads_bodies)):
        write_json(record)
        if "error" in record:
            failed = True
            click.echo(f"Line {record['line']}: {record['error']}", err=True)
    sys.exit(int(failed))


@main.command()
@click.argument("text_or_id")
@_json_option
def similar(text_or_id: str, as_json: bool) -> None:
    """List the nearest questions to a text or a question.

    \b
    Examples:
      askgrade similar "transit visa for a short layover"
      askgrade similar 1234
    """
    from askgrade.cli.output import note_unfinished_build, show_similar
    from askgrade.scoring.similar import similar_questions

    show_similar(similar_questions(text_or_id), as_json)
    note_unfinished_build()


@main.command()
@click.option("--precision", type=click.FloatRange(0, 1), help="The most recall at this precision.")
@click.option("--recall", type=click.FloatRange(0, 1), help="The most precision at this recall.")
@click.option("--per-day", type=click.FloatRange(0), help="Today's cut-off for this many a day.")
@click.option(
    "--safety",
    type=click.FloatRange(0, 1),
    help="The most questions left unreviewed, of which this share are good.",
)
@_json_option
def threshold(as_json: bool, **goals: float | None) -> None:
    """Choose a cut-off for review, and see what it delivered.

    \b
    Examples:
      askgrade threshold --per-day 3
      askgrade threshold --recall 0.5
    """
    given = [(goal, target) for goal, target in goals.items() if target is not None]
    if len(given) != 1:
        raise click.UsageError("Give one of --precision, --recall, --per-day and --safety.")
    from askgrade.cli.output import note_unfinished_build, show_threshold
    from askgrade.scoring.thresholds import pick_threshold

    show_threshold(pick_threshold(*given[0]), as_json)
    note_unfinished_build()


@main.command()
@click.argument(
    "warehouses",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
)
@click.option(
    "--format", "form", type=click.Choice(["text", "csv", "markdown", "latex"]), default="text"
)
@click.option(
    "--table", "tables", multiple=True, help="Only a paper's table, such as 6 or IV, or risk."
)
@click.option("--measure", "measures", multiple=True, help="Only a measure, such as roc_auc.")
def compare(
    warehouses: tuple[Path, ...], form: str, tables: tuple[str, ...], measures: tuple[str, ...]
) -> None:
    """Set several sites' figures beside the published ones.

    \b
    Examples:
      askgrade compare travel.duckdb beer.duckdb
      askgrade compare *.duckdb --table 6 --table risk --measure roc_auc --format latex
    """
    from askgrade import comparison
    from askgrade.cli.compare import format_comparison

    figures = comparison.compare([path.resolve() for path in warehouses], tables, measures)
    click.echo(format_comparison(figures, form), nl=False)


@main.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--questions", type=click.IntRange(1), help="How many. By default, the demo's number."
)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
def synthesize(folder: Path, questions: int | None, seed: int) -> None:
    """Write a synthetic dump in the real XML format.

    \b
    Example:
      askgrade synthesize big-dump --questions 100000
    """
    from askgrade.synthetic import community

    community.synthesize(folder, questions or community.DEFAULT_QUESTIONS, seed)
    click.echo(f"Wrote a synthetic dump. To build it: askgrade build {folder}")
