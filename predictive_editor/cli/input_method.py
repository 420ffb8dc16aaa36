"""`input-method`: suggestions in every program, through IBus."""

import argparse

from predictive_editor.cli.terminal import say
from predictive_editor.errors import UserError
from predictive_editor.system import IS_LINUX


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "action",
        nargs="?",
        choices=["install", "remove"],
        help="add it to your input sources, which can restart IBus, or take it away; "
        "without either, serve a running IBus",
    )


def run(arguments: argparse.Namespace) -> None:
    if not IS_LINUX:
        raise UserError("the input method is for Linux; see `predictive-editor quick` for other systems")
    if arguments.action:
        from predictive_editor.input_method.installing import install, remove

        say(install() if arguments.action == "install" else remove())
    else:
        from predictive_editor.input_method.server import serve

        serve()
