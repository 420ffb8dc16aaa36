"""The parent's side of a network: starts its process when it is needed, and asks it about words."""

import threading
import time
import weakref
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from predictive_editor.network.catalogue import DEFAULT_MODEL, PUBLISHED
from predictive_editor.network.extra import require_extra, require_runtime
from predictive_editor.network.files import NetworkError, is_out_of_memory
from predictive_editor.network.shortlist import Shortlist
from predictive_editor.progress import Progress, no_progress
from predictive_editor.workers.client import Worker, WorkerError, WorkerStopped

MOST_TOKENS = 6  # of a word; any more are left to the other components
WORD_END = -1  # stands in a word's tokens after its last
IDLE_SECONDS = 600.0
_WORDS_A_REQUEST = 4096
# onnxruntime reports its use to Microsoft unless its variable is set before it is imported.
_VARIABLES = {
    "ORT_DISABLE_TELEMETRY": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "TOKENIZERS_PARALLELISM": "false",
}


class Fork(NamedTuple):
    """A place inside a word."""

    beginning: tuple[int, ...]  # the tokens up to here
    followers: list[int]  # the tokens that may come next


def download(name: str, progress: Progress = no_progress) -> None:
    """Fetches and prepares a model, unless that is done. After a cancel or a failure, it resumes."""
    with closing(_start(name, in_background=True)) as worker:
        _call(worker, "download", progress, f"Looking for {name}", name=name)


def download_size(name: str, progress: Progress = no_progress) -> int:
    """The bytes that `download` would fetch. It asks the hub only about a model outside the catalogue."""
    if name in PUBLISHED:
        return 0 if PUBLISHED[name].is_downloaded else PUBLISHED[name].size
    with closing(_start(name, in_background=True)) as worker:
        return int(_call(worker, "download_size", progress, f"Looking for {name}", name=name)[0])


class PretrainedNetwork:
    """A downloaded model, by hub name or folder. Thread-safe.

    Its process starts on first use. It ends with `close` or this object, and after `IDLE_SECONDS` without
    use until the next. `in_background` makes it give way to other work on the processor.
    """

    def __init__(self, name: str = DEFAULT_MODEL, in_background: bool = False) -> None:
        self.name, self.title = name, Path(name).name
        self.is_causal = name not in PUBLISHED or PUBLISHED[name].is_causal
        self.tokens_read = 0
        self.worker: Worker | None = None
        self._in_background, self._is_closed = in_background, False
        self._lock = threading.RLock()
        self._last_use = 0.0

    def load(self, progress: Progress = no_progress) -> Worker:
        with self._lock:
            if self.worker is None:
                self.worker = _start(self.name, self._in_background)
                try:
                    if self._is_closed:
                        raise NetworkError("the network has been switched off")
                    _call(self.worker, "load", progress, f"Loading {self.title}", name=self.name)
                except BaseException:
                    self._unload()
                    raise
                threading.Thread(target=_unload_when_idle, args=[weakref.ref(self)], daemon=True).start()
            self._last_use = time.monotonic()
            return self.worker

    def close(self) -> None:
        """Stops it for good, even in the middle of another thread's call."""
        self._is_closed = True
        if worker := self.worker:
            worker.close()

    def unload_if_idle(self) -> float:
        """Gives the seconds until it will be idle, or 0 if it was."""
        with self._lock:
            if (left := self._last_use + IDLE_SECONDS - time.monotonic()) <= 0:
                self._unload()
            return max(left, 0)

    def follows_space(self, text: str) -> bool:
        """Whether a word after this text has a space in its first token."""
        return text.endswith(" ") if self.is_causal else not text[-1:].strip()

    def tokenise(
        self, words: Sequence[str], after_space: bool, progress: Progress = no_progress
    ) -> NDArray[np.int32]:
        """Each word's tokens, filled up with WORD_END: shape (words, MOST_TOKENS)."""
        found = bytearray()
        for at in range(0, len(words), _WORDS_A_REQUEST):
            progress("Matching words to tokens", at / len(words))
            found += self._ask("tokenise", words=words[at : at + _WORDS_A_REQUEST], after_space=after_space)[
                1
            ]
        return np.frombuffer(found, np.int32).reshape(-1, MOST_TOKENS)

    def predict(
        self,
        text: str,
        ahead: Sequence[str] = (),
        progress: Progress = no_progress,
        shortlist: Shortlist | None = None,
    ) -> dict[str, NDArray[np.float32]]:
        """By text, the probability of each token id to be the first of a word that starts where it ends.

        Besides `text` it answers those of `ahead` that go on from it and fit into the same pass.
        A `shortlist` spares a masked model most of its vocabulary. Other tokens then have no probability.
        """
        (answered, self.tokens_read), payload = self._read_and_ask(
            "predict", progress, text=text, ahead=ahead, shortlist=shortlist
        )
        rows = np.frombuffer(payload, np.float32).reshape(len(answered), -1)
        if shortlist:
            tokens, listed = shortlist.tokens, rows
            rows = np.zeros((len(listed), tokens.max() + 1), np.float32)
            rows[:, tokens] = listed
        return {[text, *ahead][number]: row for number, row in zip(answered, rows, strict=True)}

    def continue_word(
        self,
        text: str,
        forks: Sequence[Fork],
        progress: Progress = no_progress,
        shortlist: Shortlist | None = None,
    ) -> list[list[float]]:
        """For each fork of the word after `text`: its followers' probabilities, and then that of an end."""
        return list(
            self._read_and_ask("continue_word", progress, text=text, forks=forks, shortlist=shortlist)[0]
        )

    def renew(self, text: str, progress: Progress = no_progress) -> None:
        """Has a masked model do now what a word or two after `text` would wait for. It changes no answer."""
        self.tokens_read = self._read_and_ask("renew", progress, text=text)[0]

    def score_endings(
        self, text: str, endings: Sequence[str], progress: Progress = no_progress
    ) -> list[float]:
        """A causal model's log probability of each ending after a short text, up to a constant."""
        return list(self._read_and_ask("score_endings", progress, text=text, endings=endings)[0])

    def _read_and_ask(self, task: str, progress: Progress, **arguments: Any) -> tuple[Any, bytes]:
        """A long text takes several requests. Cancelling between them leaves the process running."""
        while True:
            progress("Reading the text", 0)
            result, payload = self._ask(task, **arguments)
            if result is not None:
                return result, payload

    def _ask(self, task: str, **arguments: Any) -> tuple[Any, bytes]:
        with self._lock:
            try:
                return _call(self.load(), task, no_progress, "", **arguments)
            except KeyboardInterrupt:  # which has closed the worker
                self._unload()
                raise

    def _unload(self) -> None:
        if self.worker:
            self.worker.close()
        self.worker = None


def _unload_when_idle(reference: "weakref.ref[PretrainedNetwork]") -> None:
    while (network := reference()) and (seconds := network.unload_if_idle()):
        del network  # so that it can be collected meanwhile
        time.sleep(seconds)


def _start(name: str, in_background: bool) -> Worker:
    if name in PUBLISHED:
        require_runtime()
    else:
        require_extra()
    return Worker(f"{__package__}.worker", in_background, 0, **_VARIABLES)


def _call(worker: Worker, task: str, progress: Progress, stage: str, **arguments: Any) -> tuple[Any, bytes]:
    try:
        return worker.call(task, progress, stage, **arguments)
    except WorkerStopped as error:
        raise NetworkError("the model's process stopped, most likely for lack of memory") from error
    except WorkerError as error:
        cause = "there is not enough memory for the model" if is_out_of_memory(error) else str(error)
        raise NetworkError(cause.partition("\n")[0]) from error
