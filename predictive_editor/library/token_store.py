"""Each learned text's tokens, by digest. For an offline source they are the only copy.

Texts share pack files, since syncing 10,000 small files would take longer than reading them. A pack is never
changed: to drop a text, the rest are written to a new one.

A pack is a file of `storage.arrays` with one array, `data`. Its `facts.texts` lists `[digest, forms_size,
ids_size]` for each text. A text is its distinct written forms in UTF-8 with line feeds between them, then a
32-bit index into them for each token.
"""

import re
import secrets
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

from predictive_editor.progress import Progress
from predictive_editor.storage.arrays import DamagedFile, load_arrays, save_arrays
from predictive_editor.system import delete
from predictive_editor.text import TOKENISER_VERSION, EncodedText

_PACK_BYTES = 2_000_000
_CURRENT = f"v{TOKENISER_VERSION}-"  # how the names of packs with today's tokens start
_STAGE = "Loading what was learned"

_Stored = tuple[bytes, bytes]


class TokenStore:
    """For one run, under the training lock."""

    def __init__(self, folder: Path, progress: Progress) -> None:
        self._folder = folder
        self._packs: dict[Path, list[str]] = {}  # the digests of the sound texts in each
        self._damaged: set[Path] = set()
        self._unwritten: dict[str, _Stored] = {}
        self._unwritten_bytes = 0
        for pack in folder.glob(f"{_CURRENT}*.pack"):
            progress("Checking the library", 0.0)
            try:
                self._packs[pack] = [row[0] for row in load_arrays(pack, verify=True)[1]["texts"]]
            except DamagedFile:
                self._damaged.add(pack)
                self._packs[pack] = [tokens.digest for tokens in texts_in(pack)]
        self.digests = {digest for digests in self._packs.values() for digest in digests}

    def add(self, tokens: EncodedText) -> None:
        if tokens.digest not in self.digests:
            self.digests.add(tokens.digest)
            self._append(tokens.digest, tokens.to_bytes())

    def flush(self) -> None:
        if not self._unwritten:
            return
        texts = self._unwritten
        self._folder.mkdir(0o700, exist_ok=True)
        pack = self._folder / f"{_CURRENT}{secrets.token_hex(8)}.pack"
        data = np.frombuffer(b"".join(forms + ids for forms, ids in texts.values()), np.uint8)
        rows = [[digest, len(forms), len(ids)] for digest, (forms, ids) in texts.items()]
        save_arrays(pack, {"data": data}, {"texts": rows})
        self._packs[pack], self._unwritten, self._unwritten_bytes = list(texts), {}, 0

    def keep_only(self, wanted: Collection[str]) -> None:
        """Rewrites the packs that hold anything else, or that are damaged."""
        unplaced, stale = set(wanted), []
        for pack, digests in self._packs.items():
            if pack in self._damaged or not unplaced.issuperset(digests):
                stale.append(pack)
            else:
                unplaced.difference_update(digests)
        for pack in stale:
            kept = unplaced.intersection(self._packs.pop(pack))
            unplaced -= kept
            for digest, stored in _contents(pack).items() if kept else ():
                if digest in kept:
                    self._append(digest, stored)
            self.flush()
            delete(pack)
        self.digests.intersection_update(wanted)

    def _append(self, digest: str, stored: _Stored) -> None:
        self._unwritten[digest] = stored
        self._unwritten_bytes += sum(map(len, stored))
        if self._unwritten_bytes >= _PACK_BYTES:
            self.flush()


def load_texts(folder: Path, wanted: Collection[str], progress: Progress) -> dict[str, EncodedText]:
    """Those of the wanted texts that are there and sound. It needs no lock."""
    texts: dict[str, EncodedText] = {}
    seen: set[Path] = set()
    # A training run may move texts to a new pack meanwhile, but writes that before it deletes the old one.
    while len(texts) < len(wanted) and (packs := set(folder.glob(f"{_CURRENT}*.pack")) - seen):
        seen |= packs
        for pack in packs:
            for digest, stored in _contents(pack).items():
                progress(_STAGE, len(texts) / len(wanted))
                if digest in wanted and (tokens := EncodedText.from_bytes(*stored)).digest == digest:
                    texts[digest] = tokens
    return texts


def outdated_packs(folder: Path) -> list[Path]:
    """Those of another tokeniser, which only `upgrade` reads."""
    return sorted(pack for pack in folder.glob("*.pack") if not pack.name.startswith(_CURRENT))


def version_of(pack: Path) -> int:
    """The version of the tokeniser that made a pack. The first left it out of the name."""
    named = re.match(r"v(\d+)-", pack.name)
    return int(named[1]) if named else 1


def texts_in(pack: Path) -> Iterator[EncodedText]:
    """The sound ones."""
    for digest, stored in _contents(pack).items():
        if (tokens := EncodedText.from_bytes(*stored)).digest == digest:
            yield tokens


def _contents(pack: Path) -> dict[str, _Stored]:
    texts, start = {}, 0
    with suppress(DamagedFile, FileNotFoundError):
        arrays, facts = load_arrays(pack)
        data = arrays["data"]
        for digest, forms_size, ids_size in facts["texts"]:
            middle, end = start + forms_size, start + forms_size + ids_size
            texts[digest], start = (data[start:middle].tobytes(), data[middle:end].tobytes()), end
    return texts
