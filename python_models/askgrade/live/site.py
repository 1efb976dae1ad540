"""Which site a warehouse is of, and what the journal needs to know of it."""

import json
from dataclasses import dataclass, field
from datetime import datetime

from duckdb import DuckDBPyConnection

from askgrade.live.journal import Journal, to_seconds
from askgrade.warehouse import read_rows

WATCH_DAYS = 30


@dataclass(frozen=True)
class Site:
    """The row of serving.site. A site with no warehouse yet has only its names."""

    site_id: str
    name: str
    is_named_by_user: bool = True
    is_synthetic: bool = False
    site_url: str | None = None
    newest_in_dump: datetime | None = None
    watch_days: int = WATCH_DAYS
    reviews_per_day: float | None = None
    knows_join_dates: bool = True
    landmarks: list[list[int]] = field(default_factory=list)

    @classmethod
    def of(cls, connection: DuckDBPyConnection) -> Site:
        [row] = read_rows(connection, "serving.site")
        return cls(**row)

    @classmethod
    def without_dump(cls, name: str) -> Site:
        return cls(f"named {name}", name)

    @property
    def dump_end(self) -> int | None:
        return to_seconds(self.newest_in_dump) if self.newest_in_dump else None

    def enter(self, journal: Journal) -> None:
        journal.insert("sites", name=self.name, landmarks=json.dumps(self.landmarks))


def watch_days(settle_days: int) -> int:
    """How long a synced question is looked at again. 0 days may suit a dump, but never new ones."""
    return settle_days or WATCH_DAYS


def only_synced_site(journal: Journal) -> Site | None:
    """The site that a sync began with no warehouse, if there is just one that the API knew."""
    sites = journal.rows("select site_id, name from sites where since and api_name is not null")
    return Site(*sites[0]) if len(sites) == 1 else None
