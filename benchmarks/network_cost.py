"""The processor time that a word costs with the networks, for each writer and against the first. For Linux.

    python benchmarks/network_cost.py [--words N] WRITER_DIR...

A word is its first rows and those after its first letter. The time is that of this process and of the
network's, and includes whatever the service would do in a pause. The writers take turns, word by word, so
that other work on the machine slows them alike. Each folder holds train/ and test/ with .txt files.
"""

import argparse
import re
import time
from pathlib import Path
from statistics import mean, median

from predictive_editor import Predictor
from predictive_editor.lab.typist import WORD, plain
from predictive_editor.network import Networks
from predictive_editor.prediction.mixture.rescoring.rescorer import Rescorer

WORDS_SKIPPED = 300
WARM_UP = 3


def processor_seconds(pid):
    """The time that all of a process's threads have run, without the coarse ticks of its `stat`."""
    return (
        sum(int(path.read_text().split()[0]) for path in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9
    )


def peak_megabytes(pid):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 1e6


def test_text(folder):
    return plain("\n\n".join(path.read_text("utf-8") for path in sorted((folder / "test").iterdir())))


class Writer:
    def __init__(self, folder, networks, is_empty):
        self.name, self._text, self.times = folder.name, test_text(folder), []
        self._starts = iter([word.start() for word in WORD.finditer(self._text)][WORDS_SKIPPED:])
        learned = Predictor.from_documents([] if is_empty else [folder / "train"])
        language = learned.language(self._text[:2000])
        self._predictor = learned.in_languages([language]).rescored(Rescorer(networks).rescore)
        self.pid = networks.for_language(language).load().process.pid
        self._predictor.prepare("(")  # words without a space before them have tokens of their own

    def time_next_word(self):
        start, theirs = next(self._starts), processor_seconds(self.pid)
        ours = time.process_time()
        for typed in (0, 1):
            self._predictor.suggest(self._text[: start + typed])
        self.times.append(1000 * (time.process_time() - ours + processor_seconds(self.pid) - theirs))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("writers", nargs="+", type=Path, metavar="WRITER_DIR")
    parser.add_argument("--words", type=int, default=100)
    parser.add_argument("--empty", action="store_true", help="leave train/ unlearned")
    arguments, networks = parser.parse_args(), Networks(may_download=True)
    writers = [Writer(folder, networks, arguments.empty) for folder in arguments.writers]
    for _ in range(WARM_UP + arguments.words):
        for writer in writers:
            writer.time_next_word()
    for writer in writers:
        figures = (
            f"{average.__name__} {average(writer.times[WARM_UP:]):.1f} ms "
            f"({average(writer.times[WARM_UP:]) / average(writers[0].times[WARM_UP:]):.1f}×)"
            for average in (mean, median)
        )
        print(
            f"{writer.name}: {', '.join(figures)}; its network's peak is {peak_megabytes(writer.pid):.0f} MB"
        )


if __name__ == "__main__":
    main()
