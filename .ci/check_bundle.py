"""Fails unless the Python of an installer, which is pruned, still has all that the editor loads.

Run it with that Python, in a folder that it may write to, after the sample has been learned.
"""

import io
import json
import os
import pkgutil
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import predictive_editor
from predictive_editor.bundled import package_folder
from predictive_editor.cli.main import main
from predictive_editor.prediction.general.frequencies import frequencies
from predictive_editor.prediction.general.store import general_table
from predictive_editor.system import IS_WINDOWS
from predictive_editor.text.conventions import LANGUAGES

LEFT_OUT = {"torch", "transformers", *(["jeepney"] if IS_WINDOWS else [])}
TEXT = "# Tea\n\nThe Mock Turtle sighed *deeply*.\n"


def editor(*arguments: str, status: int = 0) -> str:
    """What a command prints. It runs in this process, since Wine is slow to start one."""
    with redirect_stdout(io.StringIO()) as said, redirect_stderr(said):
        ended = main(arguments)
    assert ended == status, (arguments, said.getvalue())
    return said.getvalue()


def every_module_imports() -> None:
    for module in pkgutil.walk_packages(predictive_editor.__path__, "predictive_editor."):
        try:
            if not module.name.endswith("__main__"):
                import_module(module.name)
        except ModuleNotFoundError as error:
            assert error.name in LEFT_OUT, (module.name, error)


def every_qt_plugin_loads() -> None:
    from PySide6.QtCore import QPluginLoader
    from PySide6.QtGui import QIcon
    from PySide6.QtWidgets import QApplication

    from predictive_editor.ui.shell.desktop import ICON

    QApplication(["check"] if IS_WINDOWS else ["check", "-platform", "offscreen"])  # PySide keeps it
    plugins = list(package_folder("PySide6").glob("**/plugins/*/*"))
    wanted = ["qwindows"] if IS_WINDOWS else ["qxcb", "qwayland", "ibus", "compose", "cups"]
    assert all(any(name in plugin.name for plugin in plugins) for name in wanted), plugins
    for plugin in plugins:
        loader = QPluginLoader(str(plugin))
        assert loader.load() or "gtk3" in plugin.name, loader.errorString()
    assert not QIcon(str(ICON)).pixmap(32).isNull()


def every_language_has_its_words() -> None:
    for code, language in LANGUAGES.items():
        assert next(frequencies(language.word_list or code)), code
    arrays, _ = general_table("is")  # a worker builds it
    assert arrays


def exports_are_read_back() -> None:
    Path("tea.md").write_text(TEXT, "utf-8")
    for name in ("tea.html", "tea.docx", "tea.pdf"):
        editor("export", "tea.md", name)
        assert "Turtle" in editor("score", "--json", name), name


def spelling_is_checked() -> None:
    from hunspell import Hunspell

    Path("misspelt.txt").write_text("He saw a turtel in the garden.")
    assert "turtle" in editor("check", "misspelt.txt")
    Path("xx.aff").write_text("SET UTF-8\n")
    Path("xx.dic").write_text("1\nturtle\n")
    checker = Hunspell("xx", hunspell_data_dir=os.getcwd())
    assert checker.spell("turtle")
    assert not checker.spell("turtel")


def the_speech_library_loads() -> None:
    from prism import Context

    assert Context().backends_count


def the_language_server_answers() -> None:
    messages = [
        {"id": 1, "method": "initialize", "params": {"capabilities": {}, "processId": None}},
        {"id": 2, "method": "shutdown"},
        {"method": "exit"},
    ]
    bodies = [json.dumps({"jsonrpc": "2.0", **message}).encode() for message in messages]
    given = b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)
    command = [sys.executable, "-I", "-m", "predictive_editor", "lsp"]
    assert b"completionProvider" in subprocess.check_output(command, input=given)


def nothing_asks_for_pip() -> None:
    assert not find_spec("pip")
    said = editor("network", "train", "-o", "network.arrays", status=1)
    assert "PyTorch" in said and "pip" not in said, said


for check in (
    every_module_imports,
    every_qt_plugin_loads,
    every_language_has_its_words,
    exports_are_read_back,
    spelling_is_checked,
    the_speech_library_loads,
    the_language_server_answers,
    nothing_asks_for_pip,
):
    print(check.__name__.replace("_", " "), flush=True)
    check()
