"""Fits the weights that pool a network with the mixture, and writes resources/rescoring.json.

    python tools/fit_network.py WRITER_DIR...        (each holds one writer's documents)

Each writer's last documents are typed against a library of the others, and against an empty one. Only the
kinds of network that these writers need are fitted anew. It needs the neural extra.
"""

import json
import sys
from collections import defaultdict
from itertools import islice

import numpy as np
import torch

from predictive_editor.documents import read_document
from predictive_editor.library import read_sources
from predictive_editor.network import Networks
from predictive_editor.network.client import WORD_END
from predictive_editor.prediction.learning import build_personal_model
from predictive_editor.prediction.mixture.mixture import Mixture
from predictive_editor.prediction.mixture.rescoring.pooling import POOLS_FILE, shipped_weights
from predictive_editor.prediction.mixture.rescoring.rescorer import (
    MOST_FORKS,
    Rescorer,
    kind_of,
)
from predictive_editor.prediction.mixture.walk import Walk
from predictive_editor.text import Kind, is_unspaced, tokenise

WORDS_SKIPPED, WORDS_TYPED = 150, 250  # of each writer
CHARACTERS_TYPED = 1_000  # in their place, of the few writers of Chinese and Japanese
CHARACTERS = 5_000  # to hold out
LIBRARY_DOCUMENTS = 40
LEADING, DRAWN = 200, 200  # outcomes kept of each choice; those drawn at random stand for all the rest
POOLS = 2
SHRINKAGE = 1e-3
NEGATIVE_COST = 1.0  # a negative exponent would favour whatever that opinion rules out
rng = np.random.default_rng(0)


def sampled(features, answer, possible=True):
    """One choice: feature names, their values, and the log of how many outcomes each stands for.

    The right answer comes first.
    """
    values = np.array([*features.values()]).T
    lead = np.maximum(*(features[name] - features[name].max() for name in ("mixture", "network")))
    others = np.argsort(-lead)
    others = others[(others != answer) & np.broadcast_to(possible, len(others))[others]]
    drawn = rng.permutation(others[LEADING:])[:DRAWN]
    kept = np.concatenate([[answer], others[:LEADING], drawn])
    counts = np.zeros(len(kept), np.float32)
    counts[len(kept) - len(drawn) :] = np.log(max(len(others) - LEADING, 1) / max(len(drawn), 1))
    return list(features), values[kept], counts


def choices_at(walk, word, rescorer):
    """The forks on the way to one word, each with its kind and its level."""
    distribution, head = walk.distribution(word), walk.head()
    lexicon = distribution.cache.lexicon
    network = rescorer.networks.for_language(lexicon.general.code)
    kind, view = kind_of(network, lexicon), rescorer.view(network, head, distribution)
    row = network.tokenise([word], network.follows_space(head))[0].tolist()
    if view is None or row[0] not in view.first_tokens:
        return
    yield kind, "first_token", sampled(view.features, view.first_tokens.searchsorted(row[0]))
    path = list(view.path(tuple(token for token in row if token != WORD_END))) if MOST_FORKS[kind] else []
    forks = [each.fork for each in path]
    text = rescorer.network_text(network, lexicon, head)
    answers = forks and network.continue_word(text, forks, shortlist=view.tokens.shortlist)
    for branches, chances in zip(path, answers, strict=True):
        outcomes, following = [*branches.fork.followers, WORD_END], row[len(branches.fork.beginning)]
        is_known = following in outcomes and branches.masses[outcomes.index(following)] > 0
        answer = outcomes.index(following) if is_known else len(outcomes)
        yield kind, "later_tokens", sampled(branches.features(chances), answer, branches.masses > 0)


def choices_of(folder, rescorer):
    documents, text = read_sources([folder])[0], ""
    while len(text) < CHARACTERS:
        text += read_document(documents.pop().path) + "\n\n"
    text = text[:CHARACTERS]
    walks = []
    for library in (documents[-LIBRARY_DOCUMENTS:], []):
        walks.append(
            Walk(Mixture(build_personal_model(each.tokens for each in library)), text, lambda *_: None)
        )
    # In step, so that a network without a prompt is asked once for both.
    steps = zip(*(walk.through(tokenise(text)) for walk in walks), strict=True)
    words = (token.text for token, _ in steps if token.kind is Kind.WORD)
    typed = CHARACTERS_TYPED if sum(map(is_unspaced, text)) > len(text) / 4 else WORDS_TYPED
    for word in islice(words, WORDS_SKIPPED, WORDS_SKIPPED + typed):
        for walk in walks:
            yield from choices_at(walk, word, rescorer)


def fit(choices, with_mixture):
    """By maximum likelihood: the weight that the mixture keeps, and the pools."""
    names = choices[0][0]
    pad = torch.nn.utils.rnn.pad_sequence
    values = pad([torch.tensor(each[1]) for each in choices], batch_first=True)  # (choice, outcome, feature)
    counts = pad([torch.tensor(each[2]) for each in choices], batch_first=True, padding_value=-1e4)
    mixture, network = (
        torch.tensor([[float(name == it) for name in names]]) for it in ("mixture", "network")
    )
    start = torch.cat([(1 - share) * mixture + share * network for share in np.linspace(0.4, 0.9, POOLS)])
    extremes = torch.tensor(  # each opinion's exponent, where the mixture is unsure and where it is sure
        [
            [float(name in (it, it + suffix)) for name in names]
            for it in ("mixture", "network")
            for suffix in ("", "_if_sure")
        ]
    )
    exponents, log_weights = (
        start.clone().requires_grad_(),
        torch.zeros(POOLS + with_mixture).requires_grad_(),
    )

    def log_chances(exponents):
        return (values @ exponents.T + counts[..., None]).log_softmax(1)[:, 0]

    def loss():
        by_pool = log_chances(torch.cat([exponents, mixture]) if with_mixture else exponents)
        return -(by_pool + log_weights.log_softmax(0)).logsumexp(1).mean()

    def step():
        optimiser.zero_grad()
        total = loss() + SHRINKAGE * ((exponents - start).square().sum() + log_weights.square().sum())
        total = total + NEGATIVE_COST * (-exponents @ extremes.T).relu().square().sum()
        total.backward()
        return total

    optimiser = torch.optim.LBFGS([exponents, log_weights], max_iter=60, line_search_fn="strong_wolfe")
    optimiser.step(step)
    nats = (-log_chances(torch.cat([mixture, network])).mean(0)).tolist()
    print(f"  {len(choices):,} choices: mixture {nats[0]:.3f}, network {nats[1]:.3f}, both {loss():.3f} nats")
    weights = log_weights.softmax(0).double().round(decimals=3).tolist()
    rows = exponents.double().round(decimals=3).tolist()
    pools = [
        {"weight": weight, "exponents": dict(zip(names, row, strict=True))}
        for weight, row in zip(weights, rows, strict=False)
    ]
    return weights[-1] * with_mixture, pools


def write_weights(choices):
    weights = dict(shipped_weights())
    for kind, levels in choices.items():
        print(kind)
        kept, first = fit(levels["first_token"], with_mixture=True)
        later = fit(levels["later_tokens"], with_mixture=False)[1] if "later_tokens" in levels else []
        weights[kind] = {"kept": kept, "first_token": first, "later_tokens": later}
    POOLS_FILE.write_text(json.dumps(weights, indent=1) + "\n", "utf-8")


def main(folders):
    rescorer, choices = Rescorer(Networks(may_download=True)), defaultdict(lambda: defaultdict(list))
    for folder in folders:
        for kind, level, choice in choices_of(folder, rescorer):
            choices[kind][level].append(choice)
    write_weights(choices)


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
