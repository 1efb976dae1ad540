"""Formats columns as the `<row />` lines of a dump."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from askgrade.arrays import Flags, Integers
from askgrade.synthetic.threads import DUMPED_AT

DELETED_ACCOUNT_EVERY = 41


def join(*parts: Any) -> pa.Array:
    return pc.binary_join_element_wise(*parts, "")


def only(where: Flags, values: Any) -> pa.Array:
    return pc.if_else(where, values, None)


def time(at: Integers) -> pa.Array:
    """Format times. One that the dump does not reach is null."""
    return as_written(pa.array(at, pa.timestamp("ms"), mask=at >= DUMPED_AT))


def as_written(times: pa.TimestampArray) -> pa.Array:
    """Times as a dump writes them."""
    return pc.binary_replace_slice(times.cast(pa.string()), 10, 11, "T")


def has_account(user: Integers) -> Flags:
    return (user + 1) % DELETED_ACCOUNT_EVERY != 0


def user_id(user: Integers) -> pa.Array:
    return only(has_account(user), user + 1)


def rows(where: Flags | None = None, /, **columns: Any) -> pa.Array:
    """Return a line a row. Text must be escaped already, and a null leaves its attribute out."""
    parts: list[Any] = ["  <row"]
    for name, values in columns.items():
        if isinstance(values, str | int):
            parts.append(f' {name}="{values}"')
            continue
        column = pa.array(values) if isinstance(values, np.ndarray) else values
        column = (column if where is None else column.filter(where)).cast(pa.string())
        if column.null_count:
            parts.append(join(f' {name}="', column, '"').fill_null(""))
        else:
            parts += [f' {name}="', column, '"']
    return join(*parts, " />\n")


def as_bytes(lines: pa.Array) -> pa.Buffer:
    _, offsets, characters = lines.buffers()
    return characters[: np.frombuffer(offsets, np.int32)[len(lines)]]
