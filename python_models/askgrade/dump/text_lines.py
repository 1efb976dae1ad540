"""Decodes the lines of a CSV or JSON file with Python's own codecs.

charset-normalizer and chardet are not used: each misnames or refuses over a third of short
Windows-1252 texts, such as "Où est l'été à Noël ?".
"""

import io
import logging
import re
from collections.abc import Iterable, Iterator

from askgrade.dump.streams import MAX_ROW_BYTES, DamageError, as_utf8, stream_of

_UNDECODED = re.compile("[\udc80-\udcff]")
# What Western text does not hold: a common character of UTF-8, or a word of another script.
_NOT_WESTERN = re.compile(rb"[\xc2-\xc5\xe2][\x80-\xbf]|[\x80-\xff]{4}")


def lines_of(chunks: Iterable[bytes]) -> Iterator[str]:
    """Lines with their endings. A byte that cannot be read is a lone surrogate, to fail one row."""
    text = io.TextIOWrapper(stream_of(as_utf8(chunks)), "utf-8", "surrogateescape", newline="")
    is_windows = False
    for number, line in enumerate(iter(lambda: text.readline(MAX_ROW_BYTES), ""), start=1):
        check_row_size(len(line), number)
        if not line.isascii() and (is_windows or _UNDECODED.search(line)):
            raw = line.encode(errors="surrogateescape")
            if not _NOT_WESTERN.search(raw):
                if not is_windows:
                    logging.getLogger(__name__).warning(
                        f"Line {number:,} is not UTF-8, so the file is read as Windows-1252."
                    )
                line, is_windows = raw.decode("cp1252", "surrogateescape"), True
        yield line


def check_row_size(size: int, line: int) -> None:
    if size >= MAX_ROW_BYTES:
        raise DamageError(f"the row on line {line:,} passes the limit of {MAX_ROW_BYTES >> 20} MiB")
