"""Decompresses one BZip2 stream on every core.

Most published dumps are BZip2, which unpacks several times slower than the XML parses. Its blocks
are independent, but start at any bit, and only a 48-bit marker tells where.
"""

import bz2
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain, pairwise
from pathlib import Path

import numpy as np

from askgrade.dump.streams import CHUNK_BYTES, CORES, map_ahead

_MARKER = 0x314159265359
_HEADER = b"BZh9"
# All but the first bits of the end marker and the checksum, which is of all blocks together.
_TRAILER_BYTES = 9
# A block holds 900 kB before compression.
_LONGEST_BLOCK_BITS = 8 * 2_000_000


def decompress(file: Path, start: int, size: int) -> Generator[bytes]:
    """The blocks of the stream that takes `size` bytes from `start`. Damage raises ValueError."""
    end = start + size - _TRAILER_BYTES
    spans = pairwise(chain(_marker_bits(file, start, end), [8 * end]))
    decode = partial(_decode, file, 8 * end)
    unread = None
    with ThreadPoolExecutor(CORES) as pool:
        for (first, last), block in map_ahead(pool, lambda span: (span, decode(*span)), spans):
            # The marker's bits can occur by chance inside a block, and then split it in two.
            if unread is not None:
                first, block = unread, decode(unread, last)
                if not block:
                    break
            unread = None if block else first
            yield block
    if unread is not None:
        raise ValueError(f"the BZip2 block at byte {unread // 8:,} does not decompress")


def _marker_bits(path: Path, start: int, end: int) -> Iterator[int]:
    with path.open("rb") as file:
        for offset in range(start, end, CHUNK_BYTES):
            file.seek(offset)
            window = file.read(min(CHUNK_BYTES + 6, end - offset))
            yield from sorted(8 * offset + bit for bit in _markers_in(window))


def _markers_in(window: bytes) -> Iterator[int]:
    for shift in range(8):
        # However the marker is shifted, it covers five whole bytes after the one it starts in.
        middle = (_MARKER << (8 - shift)).to_bytes(7)[1:6]
        at = 0
        while (at := window.find(middle, at + 1)) > 0:
            bits = int.from_bytes(window[at - 1 : at + 6]) >> (8 - shift)
            if bits % 2**48 == _MARKER and at <= CHUNK_BYTES:
                yield 8 * (at - 1) + shift


def _decode(path: Path, end: int, first: int, last: int) -> bytes:
    """The block between two bits of the file, or nothing if they do not hold a whole one."""
    if last - first > _LONGEST_BLOCK_BITS:
        return b""
    with path.open("rb") as file:
        file.seek(first // 8)
        packed = np.frombuffer(file.read(min(last + 24, end + 8) // 8 - first // 8), np.uint8)
    aligned = (packed[:-1] << first % 8) | (packed[1:] >> (8 - first % 8))
    decoder = bz2.BZ2Decompressor()
    try:
        head = decoder.decompress(_HEADER + aligned.tobytes())
        return b"".join([head, *iter(lambda: decoder.decompress(b""), b"")])
    except (OSError, EOFError):
        return b""
