"""Tells, without starting dbt, that a build would give the warehouse as it is."""

from pathlib import Path

from askgrade.build import raw
from askgrade.build.attempt import Attempt
from askgrade.build.encoder import is_stored
from askgrade.build.settings import Settings, stored_settings
from askgrade.build.stamp import Stamp
from askgrade.dump.download import is_url
from askgrade.warehouse import cache_of, open_results


def is_unchanged(warehouse: Path, settings: Settings) -> bool:
    cache, named = cache_of(warehouse), settings.dump
    # A URL that is named again is fetched again.
    if (
        (named and is_url(named))
        or Attempt.read(cache)
        or not Stamp(warehouse, settings).was_left()
    ):
        return False
    with open_results(warehouse) as connection:
        held = stored_settings(connection)
        dump = raw.name_of(named) if named else raw.loaded_dump(connection)["dump"]
        return (
            settings.given_over(held) == held
            and is_stored(connection, settings.values(held)["encoder"])
            and raw.is_loaded(connection, dump, cache, is_named=False)
        )
