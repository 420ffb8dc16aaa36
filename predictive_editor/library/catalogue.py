"""What the last training run found and built. Writing it is the one step that puts a new model in use.

The file is JSON Lines: `format` and the fields of `Catalogue`, with `files` as a count, and then for each
file a list of its path and the fields of `Entry`, without an empty `note`.
"""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO, NamedTuple

from predictive_editor.progress import Progress, no_progress
from predictive_editor.storage.backup_copy import BothCopiesDamaged, read_with_backup, write_with_backup
from predictive_editor.storage.records import FORMAT, as_dataclass, parse_record

CATALOGUE = "catalogue.jsonl"
UNFINISHED = "unfinished.jsonl"  # the files that an interrupted run had read, in the same form

_STAGE = "Checking the library"


class Entry(NamedTuple):
    """A file. With both a digest and a reason, it cannot be read now and its earlier words are kept."""

    stamp: str = ""  # of the file when it was read
    digest: str = ""  # of its tokens, if it is learned
    words: int = 0
    reason: str = ""  # why it was skipped
    may_pass: bool = False  # the reason lies outside the file, so each run tries again
    note: str = ""  # how a mailbox was learned, or that the encoding is a guess


_ENTRY_TYPES = list(map(type, Entry()))


@dataclass
class Catalogue:
    model: str = ""  # the file's name in the cache; none when nothing is learned
    order: int = 0
    sources: list[str] = field(default_factory=list)
    offline: list[str] = field(default_factory=list)
    drives: list[str] = field(default_factory=list)  # the mount points above learned files
    files: dict[str, Entry] = field(default_factory=dict)
    excluded: list[str] = field(default_factory=list)  # the exclusions that were applied

    @property
    def digests(self) -> set[str]:
        return {entry.digest for entry in self.files.values()} - {""}


def read_catalogue(path: Path, progress: Progress = no_progress, with_files: bool = True) -> Catalogue:
    """Reads a line of facts, then a line for each file. Launching needs only the first."""

    def parse(file: BinaryIO) -> Catalogue:
        head = parse_record(file.readline(), path)
        catalogue = as_dataclass(Catalogue, {"excluded": [], **head, "files": {}})
        catalogue.model = Path(catalogue.model).name
        for line in file if with_files else ():
            progress(_STAGE, 0.0)
            name, *facts = json.loads(line.decode())
            catalogue.files[name] = entry = Entry(*facts)
            if not os.path.isabs(name) or list(map(type, entry)) != _ENTRY_TYPES:
                raise ValueError
        if with_files and len(catalogue.files) != head["files"]:
            raise ValueError
        return catalogue

    try:
        return read_with_backup(path, parse) or Catalogue()
    except BothCopiesDamaged:
        return Catalogue()  # the sources are read again


def write_catalogue(path: Path, catalogue: Catalogue, progress: Progress = no_progress) -> None:
    lines = [json.dumps({"format": FORMAT, **vars(catalogue), "files": len(catalogue.files)})]
    for name, entry in catalogue.files.items():
        progress("Saving", 1.0)
        lines.append(json.dumps([name, *(entry if entry.note else entry[:-1])]))
    write_with_backup(path, "\n".join([*lines, ""]).encode())
