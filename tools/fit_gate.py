"""Fits the gate's weights, and writes resources/gate.json.

    python tools/fit_gate.py WRITER_DIR...        (each holds one writer's documents)

Each writer's last documents are typed against libraries of several sizes, made of the earlier ones.
"""

import json
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import accumulate, islice
from typing import NamedTuple

import numpy as np

from predictive_editor.library import read_sources
from predictive_editor.prediction.mixture.components import COMPONENTS
from predictive_editor.prediction.mixture.gate import GATE_FILE, WIDEST_LOGIT
from predictive_editor.prediction.mixture.mixture import Mixture
from predictive_editor.prediction.mixture.walk import Walk
from predictive_editor.prediction.training import held_out
from predictive_editor.prediction.training.counting import count_texts
from predictive_editor.prediction.training.model import DEFAULT_ORDER
from predictive_editor.progress import no_progress
from predictive_editor.text import encode, join_forms
from predictive_editor.text.tokens import is_word

# Tokens in the library, and tokens typed against it
LIBRARIES = {0: 1200, 400: 600, 4_000: 2000, 25_000: 3500, 10**9: 6000}
LONGEST_DOCUMENT = 3_500
STOCK_SENTENCE_TRIALS = 6
HIDDEN = 48
EPOCHS, BATCH, PEAK_RATE, WEIGHT_DECAY = 14, 1024, 0.02, 0.03
MARK_WEIGHT = 0.4  # marks are scored but never suggested


class Example(NamedTuple):
    names: list  # of the components, in the order of `totals` and `scores`
    features: dict
    totals: np.ndarray
    scores: np.ndarray
    weight: float


def first_tokens(texts, size):
    chosen = []
    for text, start in zip(texts, accumulate((len(text.ids) for text in texts), initial=0), strict=False):
        if start < size:
            chosen.append(held_out.cut(text, size - start)[0] if start + len(text.ids) > size else text)
    return chosen


def observe(library, tests, tokens, components=COMPONENTS):
    """For each token typed: the gate's features, the components' totals and scores, and its weight."""
    mixture = Mixture(count_texts(library, DEFAULT_ORDER, no_progress), components=components)
    names, rows = [component.name for component in mixture.components], []
    for text in tests:
        walk = Walk(mixture)
        for token in islice(
            walk.through(held_out.tokens_of(text)), min(LONGEST_DOCUMENT, tokens - len(rows))
        ):
            distribution = walk.distribution()
            scores = distribution.scores_of(token.key)
            scores /= scores.max() if scores.max() < 1e-8 else 1  # a long unknown word would round to nothing
            weight = 1 if is_word(token.key) else MARK_WEIGHT
            rows.append(Example(names, distribution.features, distribution.totals, scores, weight))
    return rows


def stock_sentences(texts, shuffler):
    """A first library may be a few sentences that its writer uses again and again."""
    sentences = [join_forms(s) for text in texts[:30] for s in text.sentences() if 5 < len(s) < 25]
    stock = shuffler.sample(sentences, shuffler.randint(1, 6))
    library = [encode("\n\n".join(stock * shuffler.randint(2, 6)))]
    return library, [encode(shuffler.choice(pool)) for pool in (stock, sentences, sentences)]


def examples(folder):
    texts = [document.tokens for document in read_sources([folder])[0]]
    shuffler, split = random.Random(0), len(texts) * 4 // 5
    rows = []
    for size, tokens in LIBRARIES.items():
        tests = shuffler.sample(texts[split:], len(texts) - split)
        rows += observe(first_tokens(texts[:split], size), tests, tokens)
    for _ in range(STOCK_SENTENCE_TRIALS):
        rows += observe(*stock_sentences(texts, shuffler), 100)
    print(f"{folder}: {len(rows):,} tokens", flush=True)
    return rows


def fit(examples, epochs=EPOCHS):
    return fit_columns(*as_columns(examples), epochs)


def as_columns(examples):
    """The names of the components and of the features, then an array for each other field."""
    features = list(examples[0].features)
    inputs = np.array([[example.features[name] for name in features] for example in examples], np.float32)
    return examples[0].names, features, inputs, *map(np.array, list(zip(*examples, strict=True))[2:])


def fit_columns(
    names, features, inputs, totals, scores, weights, epochs=EPOCHS, hidden=HIDDEN, decay=WEIGHT_DECAY
):
    """The weights that make the examples likeliest, by AdamW (Loshchilov and Hutter, 2019)."""
    rng = np.random.default_rng(0)
    mean, spread = inputs.mean(axis=0), inputs.std(axis=0) + 1e-3
    columns = [(inputs - mean) / spread, totals, scores, weights]
    shapes = (len(features), len(names) + hidden), len(names) + hidden, (hidden, len(names))
    first, bias, output = parameters = [rng.uniform(-0.14, 0.14, shape) for shape in shapes]
    moments = [np.zeros((2, *each.shape)) for each in parameters]
    batches = -(-len(inputs) // BATCH)
    order = (batch for _ in range(epochs) for batch in np.array_split(rng.permutation(len(inputs)), batches))
    for step, batch in enumerate(order, 1):
        rate = np.interp(step / (epochs * batches), [0, 0.3, 1], [PEAK_RATE / 25, PEAK_RATE, 0])
        slopes = gradients(*parameters, *(column[batch] for column in columns))
        for values, slope, (average, square) in zip(parameters, slopes, moments, strict=True):
            average += 0.1 * (slope - average)
            square += 0.001 * (slope**2 - square)
            change = average / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.999**step)) + 1e-8)
            values -= rate * (change + decay * values)
    first /= spread[:, None]  # so that the gate takes the features as they are
    return by_name(names, features, first.round(4), (bias - mean @ first).round(4), output.round(4))


def gradients(first, bias, output, inputs, totals, scores, weights):
    """Of the mean of -log P(token), where P = sum(scales * scores) / sum(scales * totals)."""
    count, layer = totals.shape[1], inputs @ first + bias
    hidden = np.tanh(layer[:, count:])
    logits = layer[:, :count] + hidden @ output
    scales = np.exp(logits.clip(-WIDEST_LOGIT, WIDEST_LOGIT))
    given, earned = (
        part / part.sum(axis=1, keepdims=True) for part in (scales * totals, scales * scores + 1e-300)
    )
    by_logit = (given - earned) * (abs(logits) < WIDEST_LOGIT) * (weights / weights.sum())[:, None]
    by_layer = np.hstack([by_logit, by_logit @ output.T * (1 - hidden**2)])
    return inputs.T @ by_layer, by_layer.sum(axis=0), hidden.T @ by_logit


def by_name(names, features, first, bias, output):
    """In the form that gate.py reads."""
    components = {
        name: {
            "bias": bias.item(at),
            "direct": dict(zip(features, first[:, at].tolist(), strict=True)),
            "output": output[:, at].tolist(),
        }
        for at, name in enumerate(names)
    }
    hidden = dict(zip(features, first[:, len(names) :].tolist(), strict=True))
    return {"components": components, "hidden": hidden, "hidden_bias": bias[len(names) :].tolist()}


def main(folders):
    with ProcessPoolExecutor() as pool:
        weights = fit([row for rows in pool.map(examples, folders) for row in rows])
    GATE_FILE.write_text(json.dumps(weights, sort_keys=True, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
