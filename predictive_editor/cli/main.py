"""The `predictive-editor` command: picks the subcommand, and turns failures into one line."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from predictive_editor.cli.terminal import say, warn
from predictive_editor.errors import UserError

PROGRAM = "predictive-editor"

# Each is a module of this package, with `add_arguments(parser)` and `run(arguments)`.
COMMANDS = {
    "train": "add files or folders to the library, and learn what changed",
    "library": "list what is learned and skipped, or drop a source",
    "forget": "never suggest a word",
    "snippet": "list, add or remove your own words and texts",
    "suggest": "list the likeliest words after a text",
    "check": "list the misspelt and misplaced words of a text",
    "dictionary": "list the spelling dictionaries found, or download one",
    "score": "give a text's perplexity",
    "evaluate": "measure the keystrokes saved on your own held-out documents",
    "generate": "sample text from what is learned",
    "export": "write a text or Markdown file as HTML, Word or PDF",
    "quick": "open the quick page, to write a message for another program",
    "lsp": "serve suggestions and spelling to another editor, as a language server",
    "input-method": "give suggestions in every program on Linux, through IBus",
    "ngram": "build and score classic n-gram models",
    "network": "download the neural models, or train small networks to compare with n-grams",
}


def _path(text: str) -> Path:
    """`Path("")` is the working folder, which a script with an unset variable must not act on."""
    if not text:
        raise argparse.ArgumentTypeError("the path is empty")
    return Path(text)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.register("type", Path, _path)

    def error(self, message: str) -> NoReturn:
        warn(f"{self.prog}: {message} (see --help)")
        sys.exit(2)


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        if words and words[0] in COMMANDS:
            _run_command(words[0], words[1:])
            return 0
        return _open_window(words)
    except BrokenPipeError:
        # The reader has left; keep Python's own last flush from complaining too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except UserError as error:
        warn(f"{PROGRAM}: {error}")
    except OSError as error:
        subject = f"{error.filename}: " if error.filename else ""
        warn(f"{PROGRAM}: {subject}{error.strerror or error}")
    except MemoryError:
        warn(f"{PROGRAM}: there is not enough memory for this")
    except KeyboardInterrupt:
        return 130
    return 1


def _run_command(name: str, words: list[str]) -> None:
    command = import_module(f"predictive_editor.cli.{name.replace('-', '_')}")
    summary = COMMANDS[name]
    parser = _Parser(prog=f"{PROGRAM} {name}", description=f"{summary[0].upper()}{summary[1:]}.")
    command.add_arguments(parser)
    command.run(parser.parse_args(words))


def _open_window(words: list[str]) -> int:
    listing = "\n".join(f"  {name:14}{summary}" for name, summary in COMMANDS.items())
    parser = _Parser(
        prog=PROGRAM,
        usage="%(prog)s [FILE...]\n       %(prog)s COMMAND [--help] ...",
        description="A text editor that learns from your own documents and offers your next word.\n"
        "Without a command, it opens the window.",
        epilog=f"commands:\n{listing}\n\nSet PREDICTIVE_EDITOR_HOME to keep the profile in another folder.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("files", nargs="*", metavar="FILE", help="a file to open in the window")
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    arguments = parser.parse_args(words)
    if arguments.version:
        from importlib.metadata import version

        say(f"{PROGRAM} {version(PROGRAM)}")
        return 0
    from predictive_editor.ui.launch import open_window

    return open_window(arguments.files)
