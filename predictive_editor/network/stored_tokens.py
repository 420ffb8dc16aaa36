"""The tokens of a language's general words, which take seconds to look up and so are kept on disk."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from predictive_editor.network.catalogue import PUBLISHED
from predictive_editor.network.client import PretrainedNetwork
from predictive_editor.progress import Progress
from predictive_editor.storage.arrays import DamagedFile, arrays_in, save_arrays

_VERSION = 1  # goes up when `Pieces.of_words` gives other tokens than before


def stored_tokens(
    network: PretrainedNetwork, language: str, words: Sequence[str], after_space: bool, progress: Progress
) -> NDArray[np.int32]:
    """As `network.tokenise`. The tokens spell the words, so none of these may be the user's own."""
    if network.name not in PUBLISHED:  # its files may change under the same name
        return network.tokenise(words, after_space, progress)
    path = PUBLISHED[network.name].folder / f"{language}-{'spaced' if after_space else 'joined'}.tokens"
    facts = {"version": _VERSION, "words": hashlib.sha256("\n".join(words).encode()).hexdigest()}
    with suppress(OSError, DamagedFile):
        arrays, stored_facts = arrays_in(path.read_bytes(), verify=True)
        if stored_facts == facts:
            return arrays["tokens"]
    tokens = network.tokenise(words, after_space, progress)
    with suppress(OSError):  # a full or read-only disk costs only time
        save_arrays(path, {"tokens": tokens}, facts)
    return tokens
