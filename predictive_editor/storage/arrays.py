"""Named numpy arrays in one file that opens by memory mapping.

The file is MAGIC, the header's length in 8 bytes and its CRC-32 in 4 (both little-endian), a JSON header,
then the arrays, each starting at a multiple of 64 bytes. The header has `facts`, and `arrays`, which maps
each name to `[dtype, shape, offset, crc32]`. Offsets count from the first array's start.
"""

import json
import mmap
import struct
import zlib
from collections.abc import Mapping
from math import prod
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from predictive_editor.errors import UserError
from predictive_editor.storage.atomic import replacing
from predictive_editor.system import map_file

Arrays = dict[str, NDArray[Any]]

MAGIC = b"PEARRAY1"
_PREFIX = struct.Struct("<8sQI")
_ALIGNMENT = 64


class DamagedFile(UserError):
    """A file of arrays is cut short, fails a checksum, or is of another kind."""

    def __init__(self, path: Path | str) -> None:
        super().__init__(f"{path} is damaged, or is not a model file")


def save_arrays(path: Path, arrays: Mapping[str, NDArray[Any]], facts: Mapping[str, Any]) -> None:
    """The file is replaced in one step. `facts` is anything that JSON can hold."""
    with replacing(path) as file:
        write_arrays(file, arrays, facts)


def write_arrays(file: BinaryIO, arrays: Mapping[str, NDArray[Any]], facts: Mapping[str, Any]) -> None:
    contents = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
    entries, offset = {}, 0
    for name, array in contents.items():
        entries[name] = [array.dtype.str, array.shape, offset, zlib.crc32(_bytes_of(array))]
        offset = _aligned(offset + array.nbytes)
    header = json.dumps({"facts": facts, "arrays": entries}).encode()
    head = _PREFIX.pack(MAGIC, len(header), zlib.crc32(header)) + header
    for block in (memoryview(head), *map(_bytes_of, contents.values())):
        file.write(block)
        file.write(bytes(_aligned(block.nbytes) - block.nbytes))


def load_arrays(path: Path, verify: bool = False) -> tuple[Arrays, dict[str, Any]]:
    """A file's read-only arrays and its facts. Only `verify` reads the arrays, to compare their checksums."""
    with path.open("rb") as file:
        return arrays_in(map_file(file) if file.peek(1) else b"", verify, path)  # an empty file has no map


def arrays_in(
    mapped: mmap.mmap | bytes, verify: bool = False, name: Path | str = "the model"
) -> tuple[Arrays, dict[str, Any]]:
    """The arrays and the facts in a file's bytes. Raises DamagedFile, with this `name`."""
    magic, length, checksum = _PREFIX.unpack(mapped[: _PREFIX.size].ljust(_PREFIX.size, b"\0"))
    header = mapped[_PREFIX.size : _PREFIX.size + length] if magic == MAGIC else b""
    if not header or zlib.crc32(header) != checksum:
        raise DamagedFile(name)
    contents, start, arrays = json.loads(header), _aligned(_PREFIX.size + length), {}
    for key, (dtype, shape, offset, checksum) in contents["arrays"].items():
        if start + offset + prod(shape) * np.dtype(dtype).itemsize > len(mapped):
            raise DamagedFile(name)
        arrays[key] = np.ndarray(shape, dtype, mapped, start + offset)
        if verify and zlib.crc32(_bytes_of(arrays[key])) != checksum:
            raise DamagedFile(name)
    return arrays, contents["facts"]


def _aligned(size: int) -> int:
    return -(-size // _ALIGNMENT) * _ALIGNMENT


def _bytes_of(array: NDArray[Any]) -> memoryview:
    return array.reshape(-1).view(np.uint8).data
