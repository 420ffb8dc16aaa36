"""`quick`: opens the quick page, in a running editor if there is one."""

import argparse
import sys
from functools import partial

from predictive_editor.storage.locks import Lock
from predictive_editor.ui.quick.calling import call_or_claim, host_lock, quick_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--background",
        action="store_true",
        help="open no window, and stay ready for the hot key or the next `quick`",
    )


def run(arguments: argparse.Namespace) -> None:
    if sys.stderr is not None:
        _open(arguments.background)
        return
    from predictive_editor.ui.launch import without_console

    if status := without_console(partial(_open, arguments.background)):
        sys.exit(status)


def _open(is_resident: bool) -> int:
    lock, residence = host_lock(), Lock(quick_folder() / "background.lock")
    if residence.acquire() if is_resident else not call_or_claim(lock):
        from predictive_editor.ui.launch import start_application

        application = start_application()
        from predictive_editor.ui.quick.alone import run_alone

        run_alone(application, lock, is_resident)
    return 0
