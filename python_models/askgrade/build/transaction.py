"""One run of dbt that writes: the copy that it works on, its dump, its settings and its end."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from askgrade.build import progress, raw
from askgrade.build.attempt import Attempt
from askgrade.build.encoder import encoder_state, store_encoder
from askgrade.build.failures import cause_of
from askgrade.build.memory import limit_memory
from askgrade.build.nodes import LAST_MODEL, MACHINE_SETTINGS, OwnNodes
from askgrade.build.settings import Settings, stored_settings
from askgrade.build.stamp import Stamp
from askgrade.build.upgrade import upgrade_format_1
from askgrade.build.working_copy import WorkingCopy
from askgrade.errors import AskgradeError
from askgrade.live.journal import Journal, open_journal
from askgrade.live.site import only_synced_site
from askgrade.parallel import use_cluster
from askgrade.scoring.snapshot import prepare_snapshot, prune_snapshots
from askgrade.warehouse import DATABASE, FORMAT_VERSION, attach, read_build, upgrade_hint

_RUN_ALL = "Run `dbt build` without a selection. It reuses the steps that are unchanged."


@dataclass(frozen=True)
class Outcome:
    """How one node of a run ended."""

    unique_id: str
    name: str
    status: str
    message: str | None


class Transaction:
    """Begins on a connection that has no database yet. Readers see nothing until `finish`.

    A run of all the models resumes an unfinished one. A selection always starts from the published
    results, so that a user's model never waits for a failed build to be mended.
    """

    def __init__(self, warehouse: Path, settings: Settings, *, is_selection: bool) -> None:
        self._warehouse, self._settings, self._is_selection = warehouse, settings, is_selection
        self._copy = WorkingCopy(warehouse, "selection" if is_selection else "build")
        self._attempt, self._stamp = Attempt(), Stamp(warehouse, settings)

    def begin(self, connection: DuckDBPyConnection, manifest: Any) -> None:
        self._db = connection
        named = self._settings.dump and raw.name_of(self._settings.dump)
        earlier = Attempt.read(self._copy.cache) or Attempt()
        self._open_copy(earlier, named)
        with open_journal(self._warehouse, None, create=False) as journal:
            self._fill_raw(journal, earlier, named)

        values = self._values()
        use_cluster(values["dask_scheduler"], self._copy.cache)
        self._settings.store(self._db, self._attempt.given)
        self.nodes = OwnNodes(
            manifest,
            {name: (value, name in self._attempt.given) for name, value in values.items()},
            self._settings.other_vars,
        )
        inputs = raw.loaded_dump(self._db)["fingerprint"] + raw.journal_digest(self._db)
        self._digests = self.nodes.build_digests(inputs + encoder_state(self._db))
        progress.outdate_all_but(self._db, self._digests.values())
        self._attempt.copy_of = self._copy.original_state
        self._note()

    def finish(self, outcomes: list[Outcome]) -> str | None:
        """Publish the copy if its results are whole. Otherwise return why it was not."""
        own = [outcome for outcome in outcomes if self.nodes.is_own(outcome.unique_id)]
        failures = [cause_of(o.name, o.message) for o in own if o.status in ("error", "fail")]
        built = {outcome.unique_id for outcome in own if outcome.status == "success"}
        if failures:
            self.fail(failures[0])
            # After some failures, such as a full disk, DuckDB takes no more statements.
            with suppress(duckdb.Error):
                progress.record_progress(self._db, self.nodes, built, self._digests)
            return "a step failed."
        to_do = progress.record_progress(self._db, self.nodes, built, self._digests)
        if built and to_do and self._copy.published:
            reason = f"{len(to_do)} of askgrade's models, such as {to_do[0]}, are out of date"
            self.fail(f"{reason}. {_RUN_ALL}")
            return f"{reason}. {_RUN_ALL}"

        if built:
            self._drop_all_but_current(is_whole=not to_do)
        if LAST_MODEL in built and not to_do:
            prepare_snapshot(self._db, self._copy.cache)
        self._db.execute(f"checkpoint; use memory; detach {DATABASE}")
        self._copy.publish()
        if not self._is_selection:
            Attempt.forget(self._copy.cache)
        # Only `dbt build` runs the seeds with the models. A user's model may read anything.
        has_others = any(o.status != "no-op" and o not in own for o in outcomes)
        if not self._is_selection and not has_others and built >= self.nodes.stored:
            with suppress(OSError):
                self._stamp.leave()
        return None

    def fail(self, error: str) -> None:
        self._attempt.error = error
        # On a full disk there may be no room for the note. The build then reads as stopped.
        with suppress(OSError):
            self._note()

    def close(self) -> None:
        if self._is_selection or self._attempt.copy_of is None:
            self._copy.discard()
        self._copy.close()

    def _open_copy(self, earlier: Attempt, named: str | None) -> None:
        published = self._copy.published
        is_old = published is not None and published["format_version"] < FORMAT_VERSION
        if published and is_old and self._is_selection:
            raise AskgradeError(upgrade_hint(published))
        is_resumed = (
            not self._is_selection
            and earlier.copy_of == self._copy.original_state
            and named in (None, earlier.dump)
            and self._copy.path.exists()
        )
        if not is_resumed:
            self._attempt.dump = named
            self._note()
            self._copy.start_afresh()
        attach(self._db, self._copy.path, read_only=False)
        if is_resumed:
            self._attempt.copy_of = earlier.copy_of
        elif not self._is_selection:
            prune_snapshots(self._db, self._copy.cache)
        progress.start_progress(self._db)
        if is_old and (build := read_build(self._db)) and not is_resumed:
            self._attempt.dump = named or build["dump"]
            self._attempt.given = upgrade_format_1(self._db, build, self._settings.declared)
            self._settings.store(self._db, self._attempt.given)

    def _fill_raw(self, journal: Journal, earlier: Attempt, named: str | None) -> None:
        """Settle which dump and settings this build has, and load what has changed."""
        loaded = raw.loaded_dump(self._db).get("dump")
        held = stored_settings(self._db) if loaded else earlier.given | self._attempt.given
        remembered = named or loaded or self._attempt.dump or earlier.dump
        if not remembered and (synced := only_synced_site(journal)):
            held = {"site": synced.name} | held
        self._attempt.given = given = self._settings.given_over(held)
        # Naming a site without ever naming its dump means the site's synced questions alone.
        is_demo = not named and loaded == raw.SYNTHETIC
        if not remembered or (is_demo and given.get("site") != held.get("site")):
            remembered = raw.NO_DUMP if self._values()["site"] else raw.SYNTHETIC
        self._attempt.dump = dump = remembered
        self._note()
        limit_memory(self._db, self._values()["memory_limit"])
        if self._is_selection and self._copy.published:
            self._refuse_changes(held, named)
            return
        store_encoder(self._db, self._values()["encoder"])
        if not raw.is_loaded(self._db, dump, self._copy.cache, is_named=bool(named)):
            self._load(dump, journal, has_earlier=bool(loaded))
            # The default goes by the dump's size, and another site's dump has reset the settings.
            limit_memory(self._db, self._values()["memory_limit"])
            store_encoder(self._db, self._values()["encoder"])
        values = self._values()
        name = values["site"] or raw.loaded_dump(self._db)["site"]
        raw.store_journal(self._db, journal, name, values["settle_days"])

    def _values(self) -> dict[str, Any]:
        return self._settings.values(self._attempt.given)

    def _refuse_changes(self, held: dict[str, Any], named: str | None) -> None:
        before, after = map(self._settings.values, (held, self._attempt.given))
        changed = [name for name in after if after[name] != before[name]]
        changed += ["dump"] * (named not in (None, "", raw.loaded_dump(self._db)["dump"]))
        for name in set(changed) - MACHINE_SETTINGS:
            raise AskgradeError(f"The setting {name} differs from the warehouse's. {_RUN_ALL}")

    def _load(self, dump: str, journal: Journal, *, has_earlier: bool) -> None:
        with raw.converted(self._db, dump, self._copy.cache):
            if has_earlier and not raw.is_same_site(self._db, journal):
                self._attempt.given = self._settings.given_over({})
            self._attempt.copy_of = None
            self._note()
            progress.drop_for_another_dump(self._db)
            raw.store_converted(self._db)

    def _drop_all_but_current(self, *, is_whole: bool) -> None:
        progress.drop_outdated(self._db)
        if not is_whole:
            # A selection in a new warehouse is published, but must not pass for results.
            progress.drop_relations(self._db, ["meta.build"])

    def _note(self) -> None:
        if not self._is_selection:
            self._attempt.write(self._copy.cache)
