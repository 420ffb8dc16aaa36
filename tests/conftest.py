import gc
import os
from pathlib import Path

import psutil
import pytest
from hypothesis import settings

from predictive_editor import Predictor
from predictive_editor.bundled import SAMPLE
from predictive_editor.system import return_freed_memory
from predictive_editor.ui.shell.system import why_no_window

os.environ["QT_QPA_PLATFORM"] = os.environ.get("PREDICTIVE_EDITOR_TEST_PLATFORM", "offscreen")
os.environ["QT_STYLE_OVERRIDE"] = "fusion"  # the editor's own, on every system
if "WINDIR" in os.environ:  # where Qt finds no font by itself when it is off screen
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.join(os.environ["WINDIR"], "Fonts"))
os.environ["LANGUAGE"] = "en"  # the system's language is one of those in use
os.environ["PREDICTIVE_EDITOR_DICTIONARIES"] = ""  # none of this machine's
os.environ.setdefault("OMP_NUM_THREADS", "1")  # or torch's threads spin, waiting for the other process's core

_GARBAGE_BYTES = 60_000_000

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("quick")

try:
    import PySide6.QtWidgets  # noqa: F401
except ImportError as error:
    if os.environ.get("CI"):
        raise
    collect_ignore, _qt_said = ["ui"], str(error)

    def pytest_addoption(pluginmanager):
        pluginmanager.set_blocked("pytest-qt")

    def pytest_terminal_summary(terminalreporter):
        terminalreporter.line(f"tests/ui did not run: {why_no_window(os.environ, _qt_said)}", yellow=True)


def pytest_configure(config):
    """Tables are built in a cache of the tests' own, never the user's, and last from run to run."""
    os.environ["PREDICTIVE_EDITOR_CACHE"] = str(config.rootpath / ".pytest_cache" / "tables")


def pytest_xdist_auto_num_workers(config):
    """The whole suite runs in two processes. Tests that are named run in this one."""
    return 0 if config.args_source is config.ArgsSource.ARGS else 2


def pytest_collection_finish():
    """What importing made lives on, so no collection needs to look at it again."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def sweep():
    """A model is a few objects in cycles, with large arrays, so Python's own collections come too seldom."""
    process, least = psutil.Process(), 0

    def sweep_if_grown():
        nonlocal least
        if process.memory_info().rss > least + _GARBAGE_BYTES:
            gc.collect()
            return_freed_memory()
            least = process.memory_info().rss
        least = min(least, process.memory_info().rss)

    return sweep_if_grown


@pytest.fixture(autouse=True)
def swept(sweep):
    sweep()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """A profile folder that does not exist yet, so that no test touches the user's own."""
    folder = tmp_path_factory.mktemp("home") / "profile"
    monkeypatch.setenv("PREDICTIVE_EDITOR_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def real_data():
    """The folder of real writers and files that $PREDICTIVE_EDITOR_TEST_DATA names."""
    folder = os.environ.get("PREDICTIVE_EDITOR_TEST_DATA")
    if not folder:
        pytest.skip("PREDICTIVE_EDITOR_TEST_DATA is not set")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def extra():
    """For tests that need the neural extra."""
    from predictive_editor.network.extra import is_installed

    if not is_installed():
        pytest.skip("the neural extra is not installed")


@pytest.fixture
def downloaded(pytestconfig, monkeypatch):
    """`downloaded(model)` moves the test to a cache that holds a real network, which no other test sees.

    It is downloaded only if $PREDICTIVE_EDITOR_TEST_DOWNLOAD is set.
    """
    from predictive_editor.network import download

    def provide(model):
        monkeypatch.setenv(
            "PREDICTIVE_EDITOR_CACHE", str(pytestconfig.rootpath / ".pytest_cache" / "networks")
        )
        if not model.is_downloaded:
            if not os.environ.get("PREDICTIVE_EDITOR_TEST_DOWNLOAD"):
                pytest.skip(f"{model.name} has not been downloaded")
            download(model.name)

    return provide


@pytest.fixture
def offline(monkeypatch, tmp_path):
    """The model hub is out of reach, and its cache is empty."""
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")


@pytest.fixture
def write(tmp_path):
    """`write("a/b.txt", text)` makes a file under a fresh folder, and gives its path."""

    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file


@pytest.fixture
def learn(write):
    """A predictor that has learned one document, which holds each of the texts three times."""

    def learn_texts(*texts, times=3):
        return Predictor.from_documents([write("learned.txt", "\n\n".join(texts * times))])

    return learn_texts


@pytest.fixture(scope="session")
def first_day():
    """A predictor that has learned nothing."""
    return Predictor.from_documents([])


@pytest.fixture(scope="session")
def alice():
    """A predictor that has learned the bundled sample."""
    return Predictor.from_documents([SAMPLE])
