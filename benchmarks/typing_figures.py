"""Keys saved, calibration and phrases, for each writer.

    python benchmarks/typing_figures.py [--neural] [--empty] [--only FIGURE...] WRITER_DIR...

Each folder holds train/, which is learned, and test/ with .txt files, which are typed.
--empty leaves train/ unlearned, as on a first day.
"""

import argparse
from collections import Counter
from itertools import accumulate
from pathlib import Path

from predictive_editor import Predictor
from predictive_editor.lab.typist import WORD, Tally, plain, type_text
from predictive_editor.text import is_unspaced


def keys(predictor, texts):
    tally = Tally()
    for text in texts:
        type_text(text, lambda before: [row.word for row in predictor.suggest(before)], tally)
    return f"{tally.saved / tally.keys:.2%} of keys saved"


def calibration(predictor, texts):
    """Promised less actual hits of the first row, before each word and after its first letter, by band.

    In Chinese and Japanese it is taken before each character, and is right if the text goes on with it.
    """
    surplus, shown = Counter(), 0
    for text in texts:
        for word in WORD.finditer(text):
            is_character = is_unspaced(word[0])
            for typed in (0,) if is_character else (0, 1):
                for row in predictor.suggest(text[: word.start() + typed], 1):
                    if is_character:
                        is_hit = text.startswith(row.word, word.start() - row.replaces)
                    else:
                        is_hit = plain(row.word).lower() == word[0].lower()
                    surplus[min(int(10 * row.probability), 9)] += row.probability - is_hit
                    shown += 1
    return f"calibration error {100 * sum(map(abs, surplus.values())) / shown:.1f}"


def phrases(predictor, texts):
    """Looked for wherever the ideal typist looks. A right one is taken, with one key."""
    counts = Counter()

    def rows(text, before):
        if len(before) >= counts["written"]:
            counts["looks"] += 1
            if phrase := plain(predictor.phrase(before)):
                end = len(before) + len(phrase)
                is_right = goes_on_with(text, len(before), phrase)
                counts.update(shown=1, right=is_right)
                if is_right:
                    counts["written"] = end + (text[end : end + 1] == " ")
                    spans.append((len(before), counts["written"]))
        looked.append(len(before))
        return [row.word for row in predictor.suggest(before)]

    tally = Tally()
    for text in texts:
        spans, looked, counts["written"] = [], [], 0
        type_text(text, lambda before, text=text: rows(text, before), tally)
        # Without the phrase, each look inside it was followed by a key, and so was each of its commas.
        for start, end in spans:
            counts["added"] += sum(start <= at < end for at in looked) + 2 * text.count(",", start, end) - 1
    return (
        f"a phrase at {counts['shown'] / counts['looks']:.1%} of keys, "
        f"{counts['right']} of {counts['shown']} right, {counts['added'] / tally.keys:.2%} more keys saved"
    )


def early_phrases(predictor, texts):
    """Looked for before each word and after its first letter, whatever the rows offer."""
    counts = Counter()
    for text in texts:
        for word in WORD.finditer(text):
            offers = [(at, plain(predictor.phrase(text[:at]))) for at in (word.start(), word.start() + 1)]
            verdicts = [goes_on_with(text, at, phrase) for at, phrase in offers if phrase]
            counts.update(words=1, helped=any(verdicts), shown=len(verdicts), right=sum(verdicts))
    share = counts["helped"] / counts["words"]
    return f"a right phrase at {share:.1%} of words, {counts['right']} of {counts['shown']} right"


def goes_on_with(text, at, phrase):
    return text.startswith(phrase, at) and not text[at + len(phrase) :][:1].isalpha()


def main():
    figures = {figure.__name__: figure for figure in (keys, calibration, phrases, early_phrases)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("writers", nargs="+", type=Path, metavar="WRITER_DIR")
    parser.add_argument("--neural", action="store_true")
    parser.add_argument("--empty", action="store_true")
    parser.add_argument("--characters", type=int, help="type only this many, for a quicker figure")
    parser.add_argument("--only", nargs="+", choices=figures, default=figures)
    arguments = parser.parse_args()
    for writer in arguments.writers:
        predictor = Predictor.from_documents(
            [] if arguments.empty else [writer / "train"], neural=arguments.neural
        )
        texts = [plain(path.read_text("utf-8")) for path in sorted((writer / "test").iterdir())]
        if arguments.characters:
            starts = accumulate(map(len, texts), initial=0)
            texts = [
                text[: max(arguments.characters - at, 0)] for text, at in zip(texts, starts, strict=False)
            ]
        print(
            f"{writer.name}:",
            "; ".join(figures[name](predictor, texts) for name in arguments.only),
            flush=True,
        )


if __name__ == "__main__":
    main()
