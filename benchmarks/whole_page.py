"""What the text after the caret adds: keys saved and calibration in the start of each test document.

    python -m benchmarks.whole_page [--neural] [--characters N] WRITER_DIR...

Each folder holds train/, which is learned, and test/ with .txt files. The start of each is typed twice: at
the end of the text, and above the rest of its document, which begins a new paragraph.
"""

import argparse
from pathlib import Path
from statistics import mean

from benchmarks.typing_figures import calibration
from predictive_editor import Predictor
from predictive_editor.lab.typist import Tally, plain, type_text


def keys_saved(pairs):
    """In percent, for pairs of a predictor and the text that is typed with it."""
    tally = Tally()
    for predictor, text in pairs:
        type_text(text, lambda before, each=predictor: [row.word for row in each.suggest(before)], tally)
    return 100 * tally.saved / tally.keys


def parted(text, characters):
    """The text in two, at the last space within so many characters."""
    cut = space if (space := text.rfind(" ", characters - 50, characters + 1)) > 0 else characters
    return text[:cut], text[cut:].lstrip()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("writers", nargs="+", type=Path, metavar="WRITER_DIR")
    parser.add_argument("--neural", action="store_true")
    parser.add_argument("--characters", type=int, default=2500, help="typed of each (default: 2500)")
    arguments, gains = parser.parse_args(), []
    for writer in arguments.writers:
        predictor = Predictor.from_documents([writer / "train"], neural=arguments.neural)
        texts = [plain(path.read_text("utf-8")) for path in sorted((writer / "test").iterdir())]
        parts = [parted(text, arguments.characters) for text in texts]
        on_pages = [(predictor.with_page(f"\n\n{rest}"), start) for start, rest in parts]
        alone, above = keys_saved((predictor, start) for start, _ in parts), keys_saved(on_pages)
        gains.append(above - alone)
        first, start = on_pages[0]
        print(
            f"{writer.name}: {alone:.2f}% of keys saved alone and {above:.2f}% above the rest; in the first "
            f"document, {calibration(predictor, [start])} and {calibration(first, [start])}",
            flush=True,
        )
    print(f"mean gain: {mean(gains):.2f} points")


if __name__ == "__main__":
    main()
