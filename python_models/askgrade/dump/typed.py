"""Gives a batch its table's declared columns and types, whatever form it was read from."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from askgrade.dump.columns import TABLES, Kind, required_columns
from askgrade.dump.spellings import date_orders, parse_flag, parse_integer, parse_time
from askgrade.dump.streams import DamageError, excerpt

_TYPES = {
    "integer": pa.int64(),
    "time": pa.timestamp("us"),
    "flag": pa.bool_(),
    "text": pa.string(),
}
_ZONES_AND_SKEW = timedelta(days=1)
# A database that has no null writes 0 for an id, and 1970-01-01 or an earlier epoch for a time.
_EARLIEST = datetime(1970, 1, 1) + _ZONES_AND_SKEW


def schema_of(table: str) -> pa.Schema:
    """The table's own columns."""
    return pa.schema({name: _TYPES[kind] for name, kind in TABLES[table].items()})


def typed(batch: pa.RecordBatch, table: str) -> pa.RecordBatch:
    """Convert every column, and refuse a row that lacks a required value."""
    columns = {name: typed_column(batch, name, table) for name in TABLES[table]}
    for name in required_columns(table):
        if columns[name].null_count:
            row = pc.index(columns[name].is_null(), True).as_py()
            problem = f"column {name} is empty, or holds a stand-in for null"
            raise DamageError(f"{problem}. Fill it in or remove the row", row)
    return pa.record_batch(columns)


def typed_column(batch: pa.RecordBatch, name: str, table: str) -> pa.Array:
    """Convert one column. A missing one, an empty string and a stand-in for null are null."""
    kind = TABLES[table][name]
    if name not in batch.schema.names or batch[name].null_count == len(batch):
        return pa.nulls(len(batch), _TYPES[kind])
    values = _convert(batch, name, table)
    if kind == "time":
        _refuse_future(values, name)
        return pc.if_else(pc.less(values, _EARLIEST), None, values)
    if name.endswith("Id") and name != "Id" and not name.endswith("TypeId"):
        return pc.if_else(pc.equal(values, 0), None, values)
    return values


def _refuse_future(times: pa.Array, name: str) -> None:
    """The latest time of a dump decides which questions have settled, so one typo moves all."""
    latest = datetime.now(UTC).replace(tzinfo=None) + _ZONES_AND_SKEW
    if (row := pc.index(pc.greater(times, latest), True).as_py()) >= 0:
        time = times[row].cast(pa.string()).as_py().partition(".")[0]
        raise DamageError(
            f"column {name}: {time} is in the future. Correct it, or this computer's clock", row
        )


def _convert(batch: pa.RecordBatch, name: str, table: str) -> pa.Array:
    kind, values = TABLES[table][name], batch[name]
    if kind == "time" and pa.types.is_timestamp(values.type):
        return values.cast(_TYPES[kind], safe=False)
    if values.type == _TYPES[kind] and kind != "text":
        return values
    values = _as_text(values, name, kind)
    try:
        return values.cast(_TYPES[kind])
    except pa.ArrowInvalid:
        return _parse_each(values, name, _parser(batch, kind, table)).cast(_TYPES[kind])


def _as_text(values: pa.Array, name: str, kind: Kind) -> pa.Array:
    try:
        if name == "Tags" and pa.types.is_nested(values.type):
            values = pc.binary_join(values.cast(pa.list_(pa.string())), "|")
        values = values.cast(pa.string())
    except pa.ArrowInvalid, pa.ArrowNotImplementedError:
        raise DamageError(f"column {name} holds {values.type}, not {kind} values") from None
    lengths = pc.binary_length(values)
    if pc.min(lengths).as_py() == 0:
        return pc.if_else(pc.equal(lengths, 0), None, values)
    return values


def _parser(batch: pa.RecordBatch, kind: Kind, table: str) -> Callable[[str], object]:
    if kind != "time":
        return parse_integer if kind == "integer" else parse_flag
    dates = (
        date
        for name in batch.schema.names
        if TABLES[table][name] == "time"
        for date in _as_text(batch[name], name, kind).drop_null().unique().to_pylist()
    )
    return partial(parse_time, orders=date_orders(dates))


def _parse_each(values: pa.Array, name: str, parse: Callable[[str], object]) -> pa.Array:
    """Parse each distinct value in Python: the slow way, for spellings that Arrow refuses."""
    encoded = values.dictionary_encode()
    parsed = []
    for text in encoded.dictionary.to_pylist():
        try:
            parsed.append(parse(text))
        except ValueError as error:
            row = pc.index(values, text).as_py()
            raise DamageError(f"column {name}: {excerpt(text)} {error}", row) from None
    return pa.array(parsed).take(encoded.indices)
