"""Gives a batch its table's declared columns and types, whatever form it was read from."""

from collections.abc import Callable
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from askgrade.dump.columns import TABLES, Kind, required_columns
from askgrade.dump.spellings import is_day_first, parse_flag, parse_integer, parse_time
from askgrade.dump.streams import DamageError, excerpt

_TYPES = {
    "integer": pa.int64(),
    "time": pa.timestamp("us"),
    "flag": pa.bool_(),
    "text": pa.string(),
}


def schema_of(table: str) -> pa.Schema:
    """The table's own columns."""
    return pa.schema({name: _TYPES[kind] for name, kind in TABLES[table].items()})


def typed(batch: pa.RecordBatch, table: str) -> pa.RecordBatch:
    """Convert every column. A missing column and an empty string are null."""
    columns = {
        name: _convert(batch, name, table)
        if name in batch.schema.names
        else pa.nulls(batch.num_rows, _TYPES[kind])
        for name, kind in TABLES[table].items()
    }
    for name in required_columns(table):
        if columns[name].null_count:
            row = pc.index(columns[name].is_null(), True).as_py()
            raise DamageError(f"column {name} is empty. Fill it in or remove the row", row)
    for name, values in columns.items():
        if TABLES[table][name] == "time":
            _check_years(values, name)
    return pa.record_batch(columns)


def _check_years(times: pa.Array, name: str) -> None:
    """Arrow holds times, such as the year 0, that Python later fails on."""
    for extreme in pc.min_max(times).values():
        try:
            extreme.as_py()
        except OverflowError:
            problem = f"column {name}: the year is not between 1 and 9999"
            raise DamageError(problem, pc.index(times, extreme).as_py()) from None


def _convert(batch: pa.RecordBatch, name: str, table: str) -> pa.Array:
    kind, values = TABLES[table][name], batch[name]
    if values.null_count == len(values):
        return pa.nulls(len(values), _TYPES[kind])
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
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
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
    return partial(parse_time, day_first=is_day_first(dates))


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
