"""Shows how a classic n-gram model reaches a probability: each method's formula, with the numbers in.

The counts, discounts and weights are the model's own. docs/reference/models.md gives the general formulas.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from predictive_editor.lab.figures import figure, signed, spelt
from predictive_editor.lab.formulas import Equation, Expression, constant, named, total
from predictive_editor.ngram import END, UNKNOWN, NgramModel
from predictive_editor.ngram.arrays import Ids
from predictive_editor.ngram.estimate import usable_context
from predictive_editor.ngram.scores import CorpusScore
from predictive_editor.ngram.smoothing import choose_smoothing
from predictive_editor.ngram.smoothing.back_off import BackOff, GoodTuring
from predictive_editor.ngram.smoothing.interpolation import Interpolated, KneserNey
from predictive_editor.ngram.smoothing.method import predictable_words
from predictive_editor.ngram.smoothing.one_order import Additive
from predictive_editor.ngram.terms import FALLBACK_DISCOUNTS
from predictive_editor.ngram.trie import node_of
from predictive_editor.ngram.vocabulary import END_ID, START_ID, SYMBOLS, UNKNOWN_ID
from predictive_editor.text.wording import counted

Context = tuple[int, ...]

_ZERO, _ONE = constant(0), constant(1)
_CONTINUATION = "a is the continuation count: how many different tokens were seen before. A is its sum."
_FOLLOWERS = "Nₖ is how many different tokens follow with the count k, and ₊ means k or more."
_SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Working:
    """The working behind the probabilities of one model, which must have kept its counts."""

    def __init__(self, model: NgramModel) -> None:
        assert model.counts and model.smoothing
        self.model, self.counts = model, model.counts
        self.trie = model.counts.trie.up_to(model.order)
        self.method = choose_smoothing(model.smoothing, model.order, model.options)
        # Kneser-Ney counts the words seen before an n-gram, where the others count occurrences.
        self.tallies = self.trie.adjusted if isinstance(self.method, KneserNey) else self.trie.raw
        self.discounts = cache(self._discounts)

    def of(self, token: str, context: Sequence[str] = ()) -> tuple[Equation, ...]:
        """The equation for P(token | context), and then one for each quantity that it uses."""
        *before, word = self.counts.vocabulary.ids([*context, token])
        usable = usable_context(before, self.model.order, self.counts.has_markers)
        return _Derivation(self, word).equations(tuple(usable))

    def _discounts(self, depth: int) -> Sequence[float]:
        assert isinstance(self.method, BackOff | KneserNey)
        return self.method.discounts(self.tallies[depth])


def perplexity_working(score: CorpusScore) -> str:
    """A text's perplexity as its formula with the numbers in, or the reason why it is infinite."""
    sizes = f"N = {counted(score.tokens, 'token')}, of which {score.unknown:,} unknown."
    if score.first_zero:
        return f"Perplexity = ∞, since “{spelt(score.first_zero)}” has the probability 0. {sizes}"
    numbers = f"10^({signed(abs(float(score.sentence_log10.sum())))} / {score.tokens})"
    entropy = f"The cross-entropy is {figure(score.cross_entropy)} bits a token."
    return f"Perplexity = 10^(−Σ log₁₀ P / N) = {numbers} = {figure(score.perplexity)}\n{sizes} {entropy}"


class _Derivation:
    """The equations for one word. Each is noted after those that it uses, and they are read in reverse."""

    def __init__(self, working: Working, word: int) -> None:
        self._working, self._trie, self._word = working, working.trie, word
        self._noted: dict[str, Equation] = {}

    def equations(self, context: Context) -> tuple[Equation, ...]:
        self._probability(context)
        return tuple(reversed(self._noted.values()))

    def _probability(self, context: Context) -> Expression:
        name, method = self._name(context), self._working.method
        if self._word in (START_ID, *self._trie.absent):
            return self._note(name, _ZERO, "The token is not in the vocabulary.")
        if isinstance(method, Additive):
            alpha, size = named("α", method.alpha), self._size()
            added, all_added = (_ONE, size) if method.alpha == 1 else (alpha, alpha * size)
            return self._note(name, (self._count(context) + added) / (self._total(context) + all_added))
        if isinstance(method, Interpolated):
            return self._jelinek_mercer(context, method.weights or ())
        if not self._followers(context)[1].any():
            note = f"{self._total(context).symbols} is 0, so this order has nothing to go on."
            return self._note(
                name, self._shorter(context) if isinstance(method, BackOff | KneserNey) else _ZERO, note
            )
        if isinstance(method, BackOff):
            return self._back_off(context)
        if isinstance(method, KneserNey):
            return self._kneser_ney(context)
        return self._note(name, self._count(context) / self._total(context))

    def _jelinek_mercer(self, context: Context, weights: Sequence[float]) -> Expression:
        ends = [context[cut:] for cut in reversed(range(len(context) + 1))]
        seen = [end for end in ends if self._total(end).value]
        used = [named(_indexed("λ", order), weights[order]) for order in range(len(seen) + 1)]
        terms = [used[0] / self._size()]
        terms += [own * self._count(end) / self._total(end) for own, end in zip(used[1:], seen, strict=True)]
        mixed, note = total(reversed(terms)), "λₙ is the weight of order n, and λ₀ that of 1 / V."
        if len(used) < len(weights):
            mixed /= total(reversed(used))
            note += " Orders whose context is missing or was never seen drop out."
        return self._note(self._name(context), mixed, note)

    def _back_off(self, context: Context) -> Expression:
        name, words = self._name(context), self._followers(context)[0]
        count, whole, note = self._count(context), self._total(context), ""
        freed = self._freed(context)
        if not freed.value:
            freed, whole = _ONE, whole + _ONE
            note = "No count here is discounted, so one more occurrence is set aside for unseen tokens."
        if not context:
            spread = freed / whole / self._size()
            return self._note(
                name, self._kept(count, 0) / whole + spread if count.value else spread, note or _FOLLOWERS
            )
        if len(words) == predictable_words(self._trie):
            whole, note = whole - freed, "Every token has followed this context, so none is left to give to."
        if count.value:
            return self._note(name, self._kept(count, len(context)) / whole, note)
        shorter, spelling = self._shorter(context), self._spelt(context)
        lower = self._working.model.distribution(
            [self._working.counts.vocabulary.words[n] for n in context[1:]]
        )
        covered = named(f"Σ {self._name(context[1:], 'v')}", float(lower[words - (START_ID + 1)].sum()), 7)
        meaning = f"The back-off weight. The sum is over the tokens v seen after “{spelling}”. "
        meaning += note or _FOLLOWERS
        weight = self._note(f"β({spelling})", freed / whole / (_ONE - covered), meaning)
        return self._note(name, weight * shorter, f"{count.symbols} is 0, so it backs off.")

    def _kept(self, count: Expression, depth: int) -> Expression:
        """A count after back-off's discount."""
        discounts, r = self._working.discounts(depth), int(count.value)
        if not isinstance(self._working.method, GoodTuring):
            return count - named("D", discounts[0])
        if len(discounts) == 1:
            note = "The corpus is too small for Good-Turing estimates, so every count loses this much."
            return count - self._note("D", constant(discounts[0]), note)
        limit = len(discounts) - 1
        if r > limit:
            return count
        n = [self._count_of_counts("N", k, depth) for k in range(limit + 2)]
        beyond = constant(limit + 1) * n[limit + 1] / n[1]
        turing = (count + _ONE) * n[r + 1] / n[r]
        note = f"Good-Turing, with Katz’s correction for leaving counts above {limit} as they are. "
        note += f"Nₖ is the number of {depth + 1}-grams with the count k."
        return self._note("c*" + count.symbols[1:], (turing - count * beyond) / (_ONE - beyond), note)

    def _kneser_ney(self, context: Context) -> Expression:
        shorter, count, whole = self._shorter(context), self._count(context), self._total(context)
        freed = self._freed(context)
        kept = count - self._discount(int(count.value), len(context)) if count.value else count
        weight = self._note(
            f"γ({self._spelt(context)})".removesuffix("()"),
            freed / whole,
            f"The share that the discounts set aside. {_FOLLOWERS}",
        )
        note = _CONTINUATION if self._is_continuation(context) else ""
        return self._note(self._name(context), kept / whole + weight * shorter, note)

    def _discount(self, count: int, depth: int) -> Expression:
        """Kneser-Ney's discount for a count (Chen and Goodman 1998)."""
        discounts = self._working.discounts(depth)
        if len(discounts) == 1:
            return named("D", discounts[0])
        k = min(count, len(discounts))
        name = f"{_indexed('D', k)}{'₊' * (k == len(discounts))}[{depth + 1}]"
        meaning = f"The discount for a count of {k}{' or more' * (k == len(discounts))} at order {depth + 1}."
        if discounts is FALLBACK_DISCOUNTS:
            return self._note(
                name, constant(discounts[k - 1]), f"{meaning} The corpus is too small to estimate it."
            )
        t = [self._count_of_counts("t", each, depth) for each in range(5)]
        estimate = constant(k) - constant(k + 1) * t[1] / (t[1] + constant(2) * t[2]) * t[k + 1] / t[k]
        return self._note(name, estimate, f"{meaning} tₖ n-grams have the count k.")

    def _freed(self, context: Context) -> Expression:
        """What the discounts take from all the counts after a context."""
        method, depth = self._working.method, len(context)
        discounts, counts = self._working.discounts(depth), self._followers(context)[1]
        sizes = np.bincount(np.minimum(counts, len(discounts)), minlength=len(discounts) + 1)[1:].tolist()
        terms, pattern = [], self._spelt(context, "•")
        for k, size in enumerate(sizes, 1):
            if size and discounts[k - 1]:
                if isinstance(method, KneserNey):
                    discount = self._discount(k, depth)
                else:
                    discount = named("D" if len(sizes) == 1 else f"({k} − {k}*)", discounts[k - 1])
                terms.append(
                    discount * named(f"{_indexed('N', k)}{'₊' * (k == len(sizes))}({pattern})", size)
                )
        return total(terms) if terms else _ZERO

    def _shorter(self, context: Context) -> Expression:
        return self._probability(context[1:]) if context else _ONE / self._size()

    def _size(self) -> Expression:
        members = [counted(len(self._working.counts.vocabulary) - len(SYMBOLS), "different token")]
        members += [
            name for name, word in ((END, END_ID), (UNKNOWN, UNKNOWN_ID)) if word not in self._trie.absent
        ]
        note = f"The size of the vocabulary: {' + '.join(members)}."
        return self._note("V", constant(predictable_words(self._trie)), note)

    def _followers(self, context: Context) -> tuple[Ids, Ids]:
        """The tokens seen after a context, and their counts."""
        level, node = self._trie.levels[len(context)], node_of(self._trie.levels, context)
        children = slice(0) if node is None else level.children(node)
        return level.words[children], self._working.tallies[len(context)][children]

    def _count(self, context: Context) -> Expression:
        node = node_of(self._trie.levels, (*context, self._word))
        count = 0 if node is None else int(self._working.tallies[len(context)][node])
        return named(
            f"{'a' if self._is_continuation(context) else 'c'}({self._spelt((*context, self._word))})", count
        )

    def _total(self, context: Context) -> Expression:
        whole, spelling = int(self._followers(context)[1].sum()), self._spelt(context)
        if self._is_continuation(context):
            return named(f"A({spelling})".removesuffix("()"), whole)
        if not context:
            return self._note("N", constant(whole), "The number of tokens in the corpus.")
        # With no </s>, nothing follows a sentence's last word, so c(h •) can be less than c(h).
        return named(f"c({spelling})" if self._working.counts.has_markers else f"c({spelling} •)", whole)

    def _count_of_counts(self, symbol: str, count: int, depth: int) -> Expression:
        return named(_indexed(symbol, count), int(np.count_nonzero(self._working.tallies[depth] == count)))

    def _is_continuation(self, context: Context) -> bool:
        is_lower = len(context) + 1 < self._working.model.order
        return isinstance(self._working.method, KneserNey) and is_lower and context[:1] != (START_ID,)

    def _name(self, context: Context, token: str = "") -> str:
        token = token or self._spelt((self._word,))
        return f"P({token} | {self._spelt(context)})" if context else f"P({token})"

    def _spelt(self, ids: Context, *more: str) -> str:
        return spelt([*(self._working.counts.vocabulary.words[word] for word in ids), *more])

    def _note(self, name: str, expression: Expression, note: str = "") -> Expression:
        """Notes an equation, and gives its name as a symbol for others to use."""
        self._noted.setdefault(name, Equation(name, expression, note))
        return named(name, expression.value)


def _indexed(symbol: str, index: int) -> str:
    return symbol + str(index).translate(_SUBSCRIPT)
