"""`network`: small neural networks trained on the user's own text, and the pretrained model's download."""

import argparse
import math
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from predictive_editor.bundled import IS_FROM_INSTALLER
from predictive_editor.cli.documents import documents_in
from predictive_editor.cli.options import natural
from predictive_editor.cli.terminal import finite, progress_bar, say, say_json
from predictive_editor.errors import UserError
from predictive_editor.lab.corpus import folded_sentences
from predictive_editor.lab.networks import ARCHITECTURES, Loss, SmallNetwork, hold_out
from predictive_editor.lab.networks.classes import Sentences
from predictive_editor.lab.networks.comparison import compare
from predictive_editor.network import download
from predictive_editor.network.catalogue import PUBLISHED, model_for
from predictive_editor.network.extra import require_extra
from predictive_editor.ngram import END, MAX_ORDER, NgramModel
from predictive_editor.ngram.corpus import read_sentences
from predictive_editor.ngram.stored import destination
from predictive_editor.text import END_KEY, fold, join_forms, tokenise
from predictive_editor.text.conventions import LANGUAGES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)

    def action(name: str, summary: str, reads_model: bool = False) -> argparse.ArgumentParser:
        added = actions.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if reads_model:
            added.add_argument("model", type=Path, metavar="MODEL", help="a file from `network train`")
        return added

    train = action("train", "train a small network and store it")
    _add_training_arguments(train)
    train.add_argument("--output", "-o", type=Path, required=True, metavar="MODEL", help="where to store it")
    train.add_argument("--architecture", choices=ARCHITECTURES, default="lstm", help="(default: lstm)")

    versus = action("compare", "train networks and n-gram methods alike, and score them")
    _add_training_arguments(versus)
    versus.add_argument("--test", type=Path, metavar="PATH", help="the text to score (default: a 20th)")
    versus.add_argument(
        "--architecture", choices=ARCHITECTURES, action="append", help="may be repeated (default: all)"
    )
    versus.add_argument("--order", type=int, default=5, metavar="N", help=f"1 to {MAX_ORDER} (default: 5)")
    versus.add_argument("--json", action="store_true", help="print JSON, with null for what is infinite")

    sample = action("sample", "write sentences with a stored network", reads_model=True)
    sample.add_argument("text", nargs="?", default="", metavar="TEXT", help="how each sentence starts")
    sample.add_argument("--count", type=natural, default=5, metavar="N", help="(default: 5)")
    sample.add_argument("--temperature", type=float, default=1.0, metavar="T", help="(default: 1)")
    sample.add_argument("--seed", type=natural, metavar="N", help="the same seed gives the same text")

    explain = action("explain", "give the probability of each token of a sentence", reads_model=True)
    explain.add_argument("text", metavar="TEXT")

    neighbours = action("neighbours", "list the words whose vectors are nearest a word's", reads_model=True)
    neighbours.add_argument("word", metavar="WORD")
    neighbours.add_argument("--count", type=natural, default=10, metavar="N", help="(default: 10)")

    fetch = action("download", "fetch the pretrained network for a language, so that it works offline")
    fetch.add_argument(
        "names",
        nargs="*",
        default=["en"],
        metavar="LANGUAGE",
        help="a language's code or name, or a model's hub name (default: en)",
    )


def _add_training_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", type=Path, metavar="PATH", help="documents or folders (default: the library)"
    )
    parser.add_argument(
        "--tokenised", action="store_true", help="the files hold a sentence a line, split at spaces"
    )
    parser.add_argument("--epochs", type=float, metavar="N", help="at most (default: by the text's size)")
    parser.add_argument("--seed", type=natural, default=0, metavar="N", help="(default: 0)")


def run(arguments: argparse.Namespace) -> None:
    if arguments.action != "download":
        require_extra()
    _ACTIONS[arguments.action](arguments)


def _train(arguments: argparse.Namespace) -> None:
    output = destination(arguments.output)
    if output.exists() and output.stat().st_size and not SmallNetwork.is_stored_in(output):
        raise UserError(f"{output} exists and is not a network; choose another name, or delete it first")
    sentences = _read(arguments.paths, arguments.tokenised)

    def show(loss: Loss) -> None:
        if loss.held_out is not None:
            say(f"epoch {loss.epoch:4.1f}  training loss {loss.training:.3f}  held-out {loss.held_out:.3f}")

    with progress_bar() as progress:
        network = SmallNetwork.train(
            sentences, arguments.architecture, None, arguments.seed, arguments.epochs, progress, show
        )
    network.save(output)
    say(f"Wrote {arguments.output}: {ARCHITECTURES[network.architecture]}, {len(network.vocabulary):,} words")


def _compare(arguments: argparse.Namespace) -> None:
    training = _read(arguments.paths, arguments.tokenised)
    training, test = (
        (training, _read([arguments.test], arguments.tokenised)) if arguments.test else hold_out(training)
    )
    if not test:
        raise UserError("there is too little text to hold some out: give more, or name some with --test")
    architectures = arguments.architecture or list(ARCHITECTURES)
    with progress_bar() as progress:
        found = list(
            compare(
                training, test, architectures, arguments.order, arguments.seed, arguments.epochs, progress
            )
        )
    samples = {
        each.name: join_forms(each.model.sample(np.random.default_rng(arguments.seed), limit=25))
        for each in found
        if isinstance(each.model, NgramModel | SmallNetwork)
    }
    if arguments.json:
        say_json(
            [
                {
                    "model": each.name,
                    "perplexity": finite(each.perplexity),
                    "perplexity_without_unknown": finite(each.perplexity_without_unknown),
                    "sample": samples.get(each.name),
                }
                for each in found
            ]
        )
        return
    say(f"{'model':26}{'perplexity':>11}{'known words':>13}  sample")
    for each in found:
        figures = f"{each.perplexity:11.1f}{each.perplexity_without_unknown:13.1f}"
        say(f"{each.name:26}{figures}  {samples.get(each.name, '')}".rstrip())


def _sample(arguments: argparse.Namespace) -> None:
    network, rng = SmallNetwork.load(arguments.model), np.random.default_rng(arguments.seed)
    prefix = _tokens(arguments.text, network)
    for _ in range(arguments.count):
        say(join_forms(prefix + network.sample(rng, arguments.temperature, prefix)))


def _explain(arguments: argparse.Namespace) -> None:
    network = SmallNetwork.load(arguments.model)
    tokens = _tokens(arguments.text, network)
    say(f"{'token':24}{'probability':>12}{'bits':>7}")
    for token, probability in zip([*tokens, END], network.token_probabilities([tokens]), strict=True):
        remark = "" if token in network.vocabulary else "  unknown"
        say(f"{token:24}{probability:12.3g}{abs(math.log2(probability)):7.1f}{remark}")
    say(f"perplexity: {network.perplexity([tokens]):.1f}")


def _neighbours(arguments: argparse.Namespace) -> None:
    network = SmallNetwork.load(arguments.model)
    word = arguments.word if arguments.word in network.vocabulary else fold(arguments.word)
    for neighbour, cosine in network.neighbours(word, arguments.count):
        say(f"{cosine:5.2f}  {neighbour}")


def _download(arguments: argparse.Namespace) -> None:
    names = dict.fromkeys(map(_model_named, arguments.names))
    if IS_FROM_INSTALLER and not all(name in PUBLISHED for name in names):  # it could never be run
        require_extra()
    for name in names:
        with progress_bar() as progress:
            download(name, progress)
        say(f"{name} is ready, and works offline from now on.")


def _model_named(name: str) -> str:
    """A language's network, or else a model by its own name."""
    for code, language in LANGUAGES.items():
        if name.casefold() in map(str.casefold, (code, language.name, language.english_name)):
            return model_for(code)
    if re.fullmatch(r"[a-zA-Z]{2,3}([-_][a-zA-Z]+)?", name):
        if (code := re.split("[-_]", name.lower())[0]) in LANGUAGES:
            return model_for(code)
        raise UserError(
            f"{name!r} is not a language that the editor knows: try one of {', '.join(LANGUAGES)}"
        )
    return name


_ACTIONS = {
    "train": _train,
    "compare": _compare,
    "sample": _sample,
    "explain": _explain,
    "neighbours": _neighbours,
    "download": _download,
}


def _read(paths: Sequence[Path], is_tokenised: bool) -> Sentences:
    if is_tokenised:
        if not paths:
            raise UserError("--tokenised needs a file to read")
        return [sentence for path in paths for sentence in read_sentences(path)]
    return list(folded_sentences(document.tokens for document in documents_in(paths)))


def _tokens(text: str, network: SmallNetwork) -> list[str]:
    """A word that the network knows is taken as given, since a tokenised corpus has its own rules."""
    tokens = []
    for written in text.split():
        is_known = written in network.vocabulary
        tokens += (
            [written] if is_known else [token.key for token in tokenise(written) if token.key != END_KEY]
        )
    return tokens
