"""Puts the pretrained encoder into the schema `raw`, so that no later build needs the network."""

from pathlib import Path

from duckdb import DuckDBPyConnection

from askgrade.encoder import files
from askgrade.encoder.extra import require_extra
from askgrade.warehouse import file_state, read_rows


def store_encoder(connection: DuckDBPyConnection, name: str | None) -> None:
    """Fetch the model unless it is stored already. A folder that has changed is read again."""
    if name:
        require_extra(name)
    if is_stored(connection, name):
        return
    state = _folder_state(name)
    fetched = {}
    if name:
        from askgrade.encoder.pretrained import fetch_encoder

        fetched = fetch_encoder(name)
    connection.register("fetched", files.to_table(fetched))
    connection.execute(
        """
        begin;
        create or replace table raw.encoder_files as from fetched;
        create or replace table raw.encoder as select ?::varchar as name, ?::varchar as folder_state
        """,
        [name, state],
    )
    connection.commit().unregister("fetched")


def is_stored(connection: DuckDBPyConnection, name: str | None) -> bool:
    return any(
        stored["name"] == name and _folder_state(name) in (None, stored["folder_state"])
        for stored in read_rows(connection, "raw.encoder")
    )


def _folder_state(name: str | None) -> str | None:
    folder = Path(name or "").expanduser()
    if not (name and folder.is_dir()):
        return None
    return " ".join(f"{file.name} {file_state(file)}" for file in sorted(folder.iterdir()))


def encoder_state(connection: DuckDBPyConnection) -> str:
    """A text that changes whenever another model is stored."""
    return repr(read_rows(connection, "raw.encoder"))
