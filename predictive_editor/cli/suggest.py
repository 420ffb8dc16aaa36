"""`suggest`: the likeliest words after a text."""

import argparse

from predictive_editor.cli.options import add_neural, natural, network_name
from predictive_editor.cli.profile import open_document
from predictive_editor.cli.terminal import progress_bar, say, say_json
from predictive_editor.lab.figures import percent


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", metavar="TEXT", help="the text so far; end it with a space for the next word")
    parser.add_argument(
        "--after", default="", metavar="TEXT", help="the text after the caret, such as a quoted mail"
    )
    parser.add_argument("--limit", type=natural, default=5, metavar="N", help="rows (default: 5)")
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_neural(parser)


def run(arguments: argparse.Namespace) -> None:
    with progress_bar() as progress:
        document = open_document(progress, network=network_name(arguments))
        rows = document.rows(arguments.text, arguments.limit, arguments.after)
    if arguments.json:
        say_json([row._asdict() for row in rows])
        return
    for row in rows:
        say(f"{percent(row.probability):>8}  {row.word}{'  (correction)' * row.is_correction}")
