"""The child process: the tasks that `client` asks for. Each imports only the libraries that it needs."""

import os
from typing import TYPE_CHECKING, Any

import numpy as np

from predictive_editor.network.catalogue import PUBLISHED, Published
from predictive_editor.network.extra import UNAVAILABLE
from predictive_editor.network.files import (
    CONFIG,
    TOKENIZER,
    NetworkError,
    first_line,
    is_out_of_memory,
    read_settings,
)
from predictive_editor.network.installing import check_installed, install
from predictive_editor.network.shortlist import Shortlist
from predictive_editor.progress import Progress
from predictive_editor.workers.protocol import Reply
from predictive_editor.workers.server import serve

if TYPE_CHECKING:
    from predictive_editor.network.model import LanguageModel


def download(progress: Progress, name: str) -> Reply:
    from predictive_editor.network import hub

    if name in PUBLISHED:
        _import_runtime()  # before hundreds of megabytes are fetched for it
        install(PUBLISHED[name], progress)
    elif hub.locate(name) is None:
        hub.download(name, progress)
    return None, b""


def download_size(progress: Progress, name: str) -> Reply:
    from predictive_editor.network import hub

    return 0 if hub.locate(name) else hub.download_size(name), b""


class Host:
    """Holds one model."""

    _model: "LanguageModel"

    def load(self, progress: Progress, name: str) -> Reply:
        self._model = _load_published(PUBLISHED[name]) if name in PUBLISHED else _load_other(name)
        return None, b""

    def tokenise(self, progress: Progress, words: list[str], after_space: bool) -> Reply:
        return None, self._model.pieces.of_words(words, after_space).tobytes()

    def predict(self, progress: Progress, text: str, ahead: list[str], shortlist: Any) -> Reply:
        """The result is None while there is more to read. With a shortlist, rows hold only its tokens."""
        if not self._model.read(text):
            return None, b""
        shortlist = _shortlist(shortlist)
        rows = self._model.predict(text, ahead, shortlist)
        sent = shortlist.tokens if shortlist else slice(None)
        answered = [[text, *ahead].index(each) for each in rows]
        return [answered, self._model.tokens_read], b"".join(row[sent].tobytes() for row in rows.values())

    def continue_word(
        self, progress: Progress, text: str, forks: list[list[list[int]]], shortlist: Any
    ) -> Reply:
        if not self._model.read(text):
            return None, b""
        beginnings = [tuple(beginning) for beginning, _ in forks]
        rows = self._model.continue_word(text, beginnings, _shortlist(shortlist))
        chances = [
            np.append(row[followers], self._model.pieces.chance_of_end(beginning[-1], row, followers))
            for row, (beginning, followers) in zip(rows, forks, strict=True)
        ]
        return [each.tolist() for each in chances], b""

    def renew(self, progress: Progress, text: str) -> Reply:
        from predictive_editor.network.masked import MaskedModel

        assert isinstance(self._model, MaskedModel)
        self._model.renew(text)
        return self._model.tokens_read, b""

    def score_endings(self, progress: Progress, text: str, endings: list[str]) -> Reply:
        from predictive_editor.network.causal import CausalModel

        assert isinstance(self._model, CausalModel)
        return self._model.score_endings(text, endings), b""


def _shortlist(fields: list[Any] | None) -> Shortlist | None:
    return Shortlist(fields[0], tuple(fields[1])) if fields else None


def _import_runtime() -> None:
    """It may be installed and yet not load, as on Windows without Microsoft's C++ runtime."""
    try:
        import onnxruntime  # noqa: F401
    except ImportError as error:
        if is_out_of_memory(error):
            raise
        raise NetworkError(f"{UNAVAILABLE}: onnxruntime does not load ({first_line(error)})") from error


def _load_published(model: Published) -> "LanguageModel":
    from tokenizers import Tokenizer

    _import_runtime()
    from predictive_editor.network.causal import CausalModel
    from predictive_editor.network.runtime import GraphDecoder

    check_installed(model)
    tokenizer = Tokenizer.from_file(str(model.folder / TOKENIZER))
    if model.is_causal:
        return CausalModel(GraphDecoder(model.folder), tokenizer, read_settings(model.folder, CONFIG))
    from predictive_editor.network.encoder import GraphEncoder
    from predictive_editor.network.masked import MaskedModel

    return MaskedModel(GraphEncoder(model.folder), tokenizer)


def _load_other(name: str) -> "LanguageModel":
    from predictive_editor.network import hub
    from predictive_editor.network.any_model import load_any_model

    if (folder := hub.locate(name)) is None:
        raise NetworkError(f"{name} has not been downloaded")
    return load_any_model(folder)


def _rename_socks_proxies() -> None:
    """GNOME writes a proxy as socks://, which the hub's client refuses unless it is called socks5://."""
    for name, value in list(os.environ.items()):
        if name.lower().endswith("_proxy") and value.startswith("socks://"):
            os.environ[name] = value.replace("socks", "socks5", 1)


if __name__ == "__main__":
    _rename_socks_proxies()
    host = Host()
    serve(
        download,
        download_size,
        host.load,
        host.tokenise,
        host.predict,
        host.continue_word,
        host.renew,
        host.score_endings,
    )
