"""Decides what to ask the API for. Each reply is written in one transaction."""

from collections.abc import Iterator, Sequence
from typing import Any

from askgrade.live.api import PAGE_SIZE, Api
from askgrade.live.api_site import api_parameters
from askgrade.live.journal import Journal
from askgrade.live.recording import record_deletions, record_questions, record_span
from askgrade.live.site import Site

DAY = 86400
# The API's replies are cached, so a question can appear after a later one has.
_OVERLAP_SECONDS = 900
# Older questions, and looks that can wait, leave this share of the quota to the day's later runs.
_RESERVED_SHARE = 1 / 3
# These batches of unsettled questions are looked at on every run. Any more must be overdue.
_BATCHES_EVERY_RUN = 20
# If this many were asked for and none came, the reply is more likely wrong than they are deleted.
_TOO_MANY_MISSING = 20


class Fetcher:
    """One run's requests. `start` is the earliest time of asking that is wanted."""

    def __init__(self, site: Site, journal: Journal, api: Api, start: int) -> None:
        self.new = self.checked = 0
        self.has_the_newest = False
        self._site, self._journal, self._api, self._start = site, journal, api, start
        self._parameters = api_parameters(site, journal, api)
        self._seen: set[int] = set()
        newest = journal.value("select max(asked_at) from questions where site_id = :site")
        self._as_of: int = max(newest or 0, site.dump_end or 0)

    def run(self) -> None:
        """The last two days come first, then the unsettled, and then the rest of the gap."""
        self._fetch_authors()
        pages = self._pages()
        for reached in pages:
            if reached < self._as_of - 2 * DAY:
                break
        self._look_again()
        self._fetch_authors()
        # One page is fetched whatever the reserve, so that the gap always shrinks.
        for _ in pages:
            if not self._has_spare_quota():
                break

    def _has_spare_quota(self) -> bool:
        return self._api.quota_remaining > self._api.quota_max * _RESERVED_SHARE

    def _pages(self) -> Iterator[int]:
        """Fetch every missing question, newest first. Yields the time that each page reached."""
        fetched_to = self._journal.value("select max(last) from fetched where site_id = :site")
        first = max(self._start, (fetched_to or 0) - _OVERLAP_SECONDS)
        yield from self._pages_of(first, None)
        for first, last in gaps(self._journal, self._start):
            yield from self._pages_of(first, last)

    def _pages_of(self, first: int, last: int | None) -> Iterator[int]:
        # Moving `todate` keeps to the first page, where the limit of 25 pages cannot be met.
        page = 1
        while True:
            reply = self._questions(
                "questions", sort="creation", order="desc", fromdate=first, todate=last, page=page
            )
            times = [item["creation_date"] for item in reply["items"]]
            self._as_of = max([self._as_of, *times])
            has_more = bool(reply.get("has_more") and times)
            end = max(times, default=first - 1) if last is None else last
            with self._journal.transaction():
                self.new += record_questions(self._journal, reply["items"], self._as_of)
                # The next page may hold more questions of this one's last second.
                if (reached := min(times) + 1 if has_more else first) <= end:
                    record_span(self._journal, reached, end)
            self.has_the_newest = True
            self._seen.update(item["question_id"] for item in reply["items"])
            self._fetch_authors()
            if not has_more:
                return
            page, last = page + 1 if min(times) == last else 1, min(times)
            yield reached

    def _fetch_authors(self) -> None:
        unknown = self._journal.rows(
            """
            select distinct author_id from questions left join authors using (site_id, author_id)
            where site_id = :site and author_id is not null and authors.rowid is null order by 1
            """
        )
        for batch in _batches([author_id for (author_id,) in unknown]):
            method = f"users/{';'.join(map(str, batch))}"
            reply = self._api.get(method, site=self._parameters["site"], pagesize=PAGE_SIZE)
            joined = {user["user_id"]: user.get("creation_date") for user in reply["items"]}
            with self._journal.transaction():
                for author_id in batch:
                    self._journal.insert(
                        "authors", author_id=author_id, joined_at=joined.get(author_id)
                    )

    def _look_again(self) -> None:
        """The share of a question's life since its last look says how overdue the next one is."""
        unsettled = self._journal.rows(
            """
            select question_id, case
                when checked_as_of is null or asked_at + :watch <= :as_of then 1
                else (:as_of - checked_as_of) / (:as_of - asked_at + 1.0)
            end as overdue
            from questions
            where site_id = :site and coalesce(checked_as_of, 0) < asked_at + :watch
            order by overdue desc, asked_at desc
            """,
            watch=self._site.watch_days * DAY,
            as_of=self._as_of,
        )
        due = [row for row in unsettled if row["question_id"] not in self._seen]
        for number, batch in enumerate(_batches(due)):
            is_worth_it = batch[0]["overdue"] >= 1 / 4 and self._has_spare_quota()
            if number >= _BATCHES_EVERY_RUN and not is_worth_it:
                return
            self._look_at({row["question_id"] for row in batch})

    def _look_at(self, question_ids: set[int]) -> None:
        reply = self._questions(f"questions/{';'.join(map(str, sorted(question_ids)))}")
        missing = question_ids - {item["question_id"] for item in reply["items"]}
        is_complete = reply.get("has_more") is False
        is_believable = reply["items"] or len(missing) < _TOO_MANY_MISSING
        with self._journal.transaction():
            record_questions(self._journal, reply["items"], self._as_of)
            if is_complete and is_believable:
                record_deletions(self._journal, sorted(missing), self._as_of)
        self.checked += len(question_ids)

    def _questions(self, method: str, **parameters: Any) -> dict[str, Any]:
        return self._api.get(method, pagesize=PAGE_SIZE, **self._parameters, **parameters)


def gaps(journal: Journal, start: int) -> list[tuple[int, int]]:
    """The spans since `start` that lie before a fetched one and are not fetched, newest first."""
    found = []
    query = "select first, last from fetched where site_id = :site order by first"
    for first, last in journal.rows(query):
        if first > start:
            found.append((start, first - 1))
        start = max(start, last + 1)
    return found[::-1]


def _batches(values: Sequence[Any]) -> list[Sequence[Any]]:
    return [values[start : start + PAGE_SIZE] for start in range(0, len(values), PAGE_SIZE)]
