"""`askgrade sync`: brings the journal up to date, and scores what is new in it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from filelock import FileLock

from askgrade.errors import AskgradeError
from askgrade.live.api import Api, ApiError
from askgrade.live.fetching import DAY, Fetcher, gaps
from askgrade.live.first_scores import flag_new_scores, score_new_questions
from askgrade.live.journal import Journal, from_seconds, open_journal, to_seconds
from askgrade.live.site import Site, only_synced_site
from askgrade.scoring.score import shared_scorer
from askgrade.warehouse import cache_of, open_results

_WAIT_FOR_ANOTHER_SECONDS = 120


@dataclass
class Report:
    """What a sync did. `error` is why it stopped early, though what it had fetched is kept."""

    site: str
    new: int = 0
    scored: int = 0
    checked: int = 0
    notes: list[str] = field(default_factory=list)
    error: str | None = None

    def lines(self) -> list[str]:
        done = f"{self.new:,} new, {self.scored:,} scored, {self.checked:,} looked at again"
        return [f"Questions of {self.site}: {done}.", *self.notes]


def sync(warehouse: Path, since: datetime | None = None, site_name: str | None = None) -> Report:
    """Fetch and score the questions asked since the dump, the last run, or `since` (UTC).

    `site_name` stands in for the setting `site` where there is no warehouse yet.
    """
    if since and to_seconds(since) > time.time():
        raise AskgradeError(f"--since {since:%Y-%m-%d} is in the future.")
    site, unsettled = _read_warehouse(warehouse, site_name)
    with _one_at_a_time(warehouse), open_journal(warehouse, site.site_id, create=True) as journal:
        with journal.transaction():
            start = _enter(site, journal, since)
            for question_id, asked_at in unsettled:
                journal.insert("questions", question_id=question_id, asked_at=asked_at)
        report = _fetch(site, journal, start)
        try:
            model = shared_scorer(warehouse).model()
        except AskgradeError as error:
            report.notes.append(f"Nothing was scored. {error}")
        else:
            report.scored = score_new_questions(site, journal, model)
            flag_new_scores(site, journal, warehouse)
    return report


def _read_warehouse(warehouse: Path, site_name: str | None) -> tuple[Site, list[tuple[int, int]]]:
    """The site, and the id and time of each question that had not settled by the last build."""
    if not warehouse.exists():
        with open_journal(warehouse, None, create=False) as journal:
            if not site_name and (earlier := only_synced_site(journal)):
                return earlier, []
        if not site_name:
            raise AskgradeError(
                f"There is no warehouse at {warehouse}. Build one from a dump, or start without "
                "one: `askgrade sync --since 2026-01-01 --set site=travel.stackexchange.com`."
            )
        return Site.without_dump(site_name), []
    with open_results(warehouse) as connection:
        site = Site.of(connection)
        query = "select question_id, floor(epoch(asked_at))::bigint from marts.questions"
        unsettled = connection.sql(f"{query} where not is_settled").fetchall()
    if site.is_synthetic:
        raise AskgradeError(
            "This warehouse holds the synthetic community, which is no real site. Build a site's "
            "dump, or start without one: `askgrade build none --set site=travel.stackexchange.com`."
        )
    if site_name not in (None, site.name):
        raise AskgradeError(
            f"This warehouse is of {site.name}. If that is only another name for {site_name}, run "
            f"`askgrade build --set site={site_name}`. Otherwise set ASKGRADE_WAREHOUSE."
        )
    return site, unsettled


def _enter(site: Site, journal: Journal, since: datetime | None) -> int:
    """Enter the site in the journal, and return the earliest time of asking that is wanted."""
    site.enter(journal)
    if since:
        journal.update_site(since=to_seconds(since))
    if start := journal.site("since") or (site.dump_end and site.dump_end + 1):
        return int(start)
    raise AskgradeError("With no dump, say how far back to fetch: `askgrade sync --since DATE`.")


def _fetch(site: Site, journal: Journal, start: int) -> Report:
    report, fetcher = Report(site.name), None
    api = Api(journal.site("backoff_until") or 0, lambda to: journal.update_site(backoff_until=to))
    try:
        fetcher = Fetcher(site, journal, api, start)
        fetcher.run()
    except ApiError as error:
        report.error = f"{error} What was fetched is kept."
    if fetcher:
        report.new, report.checked = fetcher.new, fetcher.checked
        if fetcher.has_the_newest:
            journal.update_site(synced_at=int(time.time()))
    if missing := gaps(journal, start):
        days = sum(last + 1 - first for first, last in missing) / DAY
        report.notes.append(
            f"{days:,.1f} days of questions before {from_seconds(missing[0][1]):%Y-%m-%d %H:%M} "
            "UTC are left to fetch. Later runs go on with them, as the quota allows."
        )
    return report


@contextmanager
def _one_at_a_time(warehouse: Path) -> Iterator[None]:
    """Two syncs at once would lose nothing, but would spend the quota twice."""
    try:
        held = FileLock(cache_of(warehouse) / "sync.lock").acquire(_WAIT_FOR_ANOTHER_SECONDS)
    except TimeoutError:
        raise AskgradeError("Another sync is still running. Try again when it ends.") from None
    except OSError as error:
        raise AskgradeError(f"Cannot write beside {warehouse}: {error.strerror}.") from None
    with held:
        yield
