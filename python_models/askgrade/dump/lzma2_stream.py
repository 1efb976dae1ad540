"""Decompresses one LZMA2 stream on a thread that does nothing else, since it sets the pace."""

import lzma
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count, takewhile
from pathlib import Path

from askgrade.dump.streams import CHUNK_BYTES, map_ahead

# Large steps, because the thread must wait for the interpreter's lock after each.
_STEP_BYTES = 4 * CHUNK_BYTES


def decompress(file: Path, start: int, properties: bytes) -> Generator[bytes]:
    """The content of the stream that begins at `start`. It ends early if the stream is cut."""
    steps = _steps(file, start, properties)
    with ThreadPoolExecutor(1) as pool:
        yield from takewhile(bool, map_ahead(pool, lambda _: next(steps, b""), count()))


def _steps(path: Path, start: int, properties: bytes) -> Iterator[bytes]:
    # The one byte of properties is the dictionary's size, with a mantissa of one bit.
    dictionary = (2 | properties[0] & 1) << (properties[0] // 2 + 11)
    filters = [{"id": lzma.FILTER_LZMA2, "dict_size": min(dictionary, 2**32 - 1)}]
    decoder = lzma.LZMADecompressor(lzma.FORMAT_RAW, filters=filters)
    with path.open("rb") as file:
        file.seek(start)
        while not decoder.eof:
            packed = b""
            if decoder.needs_input and not (packed := file.read(CHUNK_BYTES)):
                return
            if step := decoder.decompress(packed, _STEP_BYTES):
                yield step
