"""Fits the page's gate, and writes resources/page_gate.json. Run it after each fit of the first gate.

    python -m tools.fit_page_gate [--cache DIR] WRITER_DIR...        (each holds one writer's documents)

Passages are typed above pages of many sizes: the rest of their own document, another of the writer's, or
a stranger's. --cache keeps what was observed, which holds until a component or the first gate changes.
"""

import argparse
import json
import random
from itertools import islice
from pathlib import Path

import numpy as np

from predictive_editor.library import read_sources
from predictive_editor.prediction.mixture.mixture import Mixture
from predictive_editor.prediction.mixture.page_gate import PAGE_GATE_FILE
from predictive_editor.prediction.mixture.walk import Walk, form_of
from predictive_editor.prediction.training import held_out
from predictive_editor.prediction.training.counting import count_texts
from predictive_editor.prediction.training.model import DEFAULT_ORDER
from predictive_editor.progress import no_progress
from predictive_editor.text import END_KEY
from predictive_editor.text.page import Page
from predictive_editor.text.tokens import is_word
from tools.fit_gate import MARK_WEIGHT, Example, as_columns, first_tokens, fit_columns

LIBRARIES = {0: 1000, 5_000: 1400, 60_000: 2000}  # tokens in the library, and tokens typed against it
PASSAGES = 40, 80, 160  # tokens typed above one page
WRITTEN = 0, 0, 0, 100, 300, 1500  # tokens that stand before the passage
GAPS = 0, 0, 100, 300  # tokens that are still to be written after it
PAGES = 8, 30, 100, 300, 1000, 4000, 4000  # tokens
SOURCES = {"rest": 7, "other document": 2, "stranger": 1}
HIDDEN, EPOCHS, WEIGHT_DECAY = 16, 12, 0.3


def passage_and_page(tokens, others, strangers, shuffler):
    """The tokens before a passage, the passage, and a page that does not hold it."""
    size = min(shuffler.choice(PASSAGES), len(tokens) // 2 + 1)
    start = min(shuffler.choice(WRITTEN), max(len(tokens) // 2 - size, 0))
    end = start + size + min(shuffler.choice(GAPS), (len(tokens) - start - size) // 4)
    [source] = shuffler.choices([*SOURCES], SOURCES.values())
    pool = {"rest": [], "other document": others, "stranger": strangers}[source]
    rest = shuffler.choice(pool) if pool else tokens[end + 1 :]
    rest = rest[: shuffler.choice(PAGES)]
    forms = END_KEY, *map(form_of, rest), END_KEY
    keys = END_KEY, *(token.key for token in rest), END_KEY
    return tokens[:start], tokens[start : start + size], Page(forms, keys, digest=1)


def observe(mixture, written, passage, page):
    """For each token typed: the features, and the totals and scores as the first gate scales them."""
    gate, walk = mixture.with_page.gate, Walk(mixture)
    walk.set_page(page)
    for token in written:
        walk.add(form_of(token), token.key)
    for token in walk.through(passage):
        distribution = walk.distribution()
        scales = gate.first_scales(distribution.features, distribution.totals)
        scores = (scales * distribution.scores_of(token.key))[gate.fitted]
        scores /= scores.max() if scores.max() < 1e-8 else 1  # a long unknown word would round to nothing
        totals, weight = (scales * distribution.totals)[gate.fitted], 1 if is_word(token.key) else MARK_WEIGHT
        yield Example(gate.names, distribution.features, totals, scores, weight)


def texts_in(folder, most=None):
    return [document.tokens for document in read_sources(sorted(folder.iterdir())[:most])[0]]


def examples(folder, stranger):
    texts, shuffler, rows = texts_in(folder), random.Random(folder.name), []
    split = len(texts) * 3 // 5
    tests, strangers = (
        [[*islice(held_out.tokens_of(text), 6000)] for text in each]
        for each in (texts[split:], texts_in(stranger, 3))
    )
    for size, tokens in LIBRARIES.items():
        model = count_texts(first_tokens(texts[:split], size), DEFAULT_ORDER, no_progress)
        mixture, wanted = Mixture(model, caution=0), len(rows) + tokens
        while len(rows) < wanted:
            own = shuffler.choice(tests)
            others = [each for each in tests if each is not own]
            rows += observe(mixture, *passage_and_page(own, others, strangers, shuffler))
    print(f"{folder}: {len(rows):,} tokens", flush=True)
    return as_columns(rows)


def cached_examples(folder, stranger, cache):
    if cache is None:
        return examples(folder, stranger)
    if not (path := cache / f"{folder.name}.npz").exists():
        cache.mkdir(parents=True, exist_ok=True)
        np.savez(path, *examples(folder, stranger))
    with np.load(path) as arrays:
        names, features, *columns = arrays.values()
    return names.tolist(), features.tolist(), *columns


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("writers", nargs="+", type=Path, metavar="WRITER_DIR")
    parser.add_argument("--cache", type=Path, metavar="DIR")
    arguments = parser.parse_args()
    folders = sorted(arguments.writers)
    found = [cached_examples(folder, folders[at - 1], arguments.cache) for at, folder in enumerate(folders)]
    names, features, *columns = zip(*found, strict=True)
    weights = fit_columns(names[0], features[0], *map(np.concatenate, columns), EPOCHS, HIDDEN, WEIGHT_DECAY)
    PAGE_GATE_FILE.write_text(json.dumps(weights, sort_keys=True, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
