"""Join DocBins into one file in flat memory, which `DocBin.merge` cannot.

A DocBin is one compressed msgpack map. Apart from its version and attributes, each value is a list
or a run of bytes that grows with every Doc, so the joined value is the parts' values in a row.
"""

import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from typing import Any, BinaryIO

import srsly

_SHARED = ("version", "attrs")
# In msgpack, each of these is followed by a length in four bytes.
_BYTES, _LIST, _MAP = b"\xc6", b"\xdd", b"\xdf"
_BLOCK = 2**20


def join_docbins(parts: Iterable[bytes], file: BinaryIO) -> None:
    """There must be at least one part, and all must have the same attributes."""
    values: dict[str, _GrowingValue] = {}
    with ExitStack() as stack:
        for part in parts:
            content: Any = srsly.msgpack_loads(zlib.decompress(part))
            shared = {key: content.pop(key) for key in _SHARED}
            for key, value in content.items():
                if key not in values:
                    values[key] = _GrowingValue(stack.enter_context(tempfile.TemporaryFile()))
                values[key].extend(value)
        compressor = zlib.compressobj()
        file.writelines(map(compressor.compress, _packed(shared, values)))
        file.write(compressor.flush())


class _GrowingValue:
    def __init__(self, scratch: BinaryIO) -> None:
        self.scratch, self.kind, self.length = scratch, _BYTES, 0

    def extend(self, value: bytes | list[Any]) -> None:
        self.length += len(value)
        if isinstance(value, bytes):
            self.scratch.write(value)
        else:
            self.kind = _LIST
            header = srsly.msgpack.Packer().pack_array_header(len(value))
            self.scratch.write(srsly.msgpack_dumps(value).removeprefix(header))

    def packed(self) -> Iterator[bytes]:
        yield self.kind + self.length.to_bytes(4, "big")
        self.scratch.seek(0)
        yield from iter(lambda: self.scratch.read(_BLOCK), b"")


def _packed(shared: dict[str, Any], values: dict[str, _GrowingValue]) -> Iterator[bytes]:
    yield _MAP + (len(shared) + len(values)).to_bytes(4, "big")
    for key, value in shared.items():
        yield srsly.msgpack_dumps(key) + srsly.msgpack_dumps(value)
    for key, growing in values.items():
        yield srsly.msgpack_dumps(key)
        yield from growing.packed()
