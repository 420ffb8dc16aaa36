"""Truecasing: from a key to the word as it is written at the caret, with its case and apostrophe."""

from collections import Counter, defaultdict

import numpy as np

from predictive_editor.prediction.mixture.context import Context
from predictive_editor.prediction.mixture.distribution import NextTokenDistribution
from predictive_editor.prediction.mixture.lexicon import Lexicon
from predictive_editor.prediction.suggestions.optional_letters import usual_forms
from predictive_editor.prediction.tables.forms import is_plain
from predictive_editor.prediction.tables.named import Floats, Indexes
from predictive_editor.prediction.training.truecasing import LONGEST_OPENING, SENTENCE_START, place_after
from predictive_editor.text import END_KEY
from predictive_editor.text.letters import KEYED_MARKS, Case, case_of, fold

_CAPITAL_LEFT_OUT = 0.02  # how often people start a name with a small letter
_ALWAYS_CAPITAL = 0.9
_USES_LOOKED_AT = 4
_SHOUTED_RUN = 3  # words in capitals; fewer may be acronyms
_DOCUMENT_WEIGHT = 2.0
_OTHER_CASE = 0.02
_OTHER_LETTERS = 1e-4
_AS_KEYED = str.maketrans(KEYED_MARKS)
_INNER_MARKS = {*KEYED_MARKS, *KEYED_MARKS.values()}
_GENERAL_HYPHEN = 0.7


class Truecaser:
    """Writes words for one place. A word has a capital if it owns one, or if the place lends it one."""

    def __init__(self, context: Context, distribution: NextTokenDistribution, typed: str) -> None:
        self._context, self._distribution, self._typed = context, distribution, typed
        self._cache = cache = distribution.cache
        self._lexicon, self._model = cache.lexicon, cache.lexicon.model
        self._place = place_after(*context.keys[-LONGEST_OPENING - 1 :])
        self._lending = self._model.lending[self._place]
        self._language = language = cache.lexicon.general.conventions
        self._addressee = distribution.evidence.addressee
        self._is_shouting = self._shouts()
        self.drops_accents = self._is_shouting and bool(language.before_capitals)  # as Greek capitals do
        self.letters = fold(typed)  # the start of a key
        if language.folds_its_own_way:
            own = fold(language.with_own_small_letters(typed))
            if range(*self._lexicon.vocabulary.starting_with(own)) or cache.extras_starting_with(own):
                self.letters = own

    def case_fit(self, ids: Indexes | slice) -> Floats | float:
        """How likely each of these words is to start in the case that was typed."""
        first = self._typed[:1]
        if self._is_shouting or not (first.islower() or first.istitle()):
            return 1.0
        shares = self._distribution.capital_shares(ids)
        if shares is None:
            usual = self._cache.capital_shares
            if self._addressee is not None:  # "Will" is a name here, in whichever case it is typed
                usual = usual.copy()
                usual[self._addressee] = _ALWAYS_CAPITAL
            return self._fit(usual[ids], self._lending)
        return self._fit(shares, 0.0)

    def case_fit_of_unknown(self) -> float:
        fit = self.case_fit(slice(-1, None))  # the last id is never in use
        return fit if isinstance(fit, float) else fit.item()

    def form(self, number: int, key: str) -> str:
        typed, language = self._typed, self._language
        if typed:
            wants_capital = typed[0].istitle() or self._cache.capital_shares[number] > _ALWAYS_CAPITAL
        else:
            wants_capital = self._capital_chance(number) > 0.5
        if number == self._addressee:
            form = self._context.addressee
        elif forms := self._forms(number, key):
            form = self._best_form(forms, wants_capital)
        else:
            form = language.spelt_out(key) if language.final_letters else key
            form = language.capitalised(form) if wants_capital else form
            form = form.replace("'", self._model.facts["apostrophe"])
        if self._is_shouting and not (len(typed) > 1 and form.startswith(typed)):
            form = language.in_capitals(form)
        if not typed.isalpha() or "ʼ" in typed:  # which Unicode takes for a letter
            for mark in _INNER_MARKS.intersection(typed):
                form = form.translate(_AS_KEYED).replace(mark.translate(_AS_KEYED), mark)
        return form

    def takes_hyphen(self, number: int) -> bool:
        """Whether the word mostly goes on with a hyphen here, as "Mail" does after "E-"."""
        cache, model, to_personal = self._cache, self._model, self._lexicon.to_personal
        hyphen = self._lexicon.hyphen
        if number == self._addressee:  # the whole name ends the page
            last_use = cache.page.positions[number][-1]
            return cache.page.id_list[last_use + 1] == hyphen
        uses = joined = 0
        if self._lexicon.has_had_hyphen(number):
            nodes = model.ngrams.advance(self._distribution.evidence.library_nodes[:1], to_personal[number])
            longer = model.ngrams.advance(nodes, to_personal[hyphen])
            depth = min(len(nodes), model.ngrams.order - 1)
            uses = model.ngrams.count(depth, nodes[depth - 1])
            joined = model.ngrams.count(depth + 1, longer[depth]) if len(longer) > depth else 0
        if cache.has_pair(number, hyphen):
            following = [
                cache.ids_between(at + 1, at + 2) for at in cache.positions[number][-_USES_LOOKED_AT:]
            ]
            uses, joined = uses + len(following), joined + following.count([hyphen])
        if not uses and self._language.followers:
            return number in self._lexicon.derived(_hyphenated)
        return joined > 0.6 * (uses + 1)

    def _fit(self, shares: Floats, lending: float) -> Floats:
        if self._typed[0].islower():
            return (1 + _CAPITAL_LEFT_OUT - shares) * (1 - lending)
        return shares * (1 - lending) + lending

    def _capital_chance(self, number: int) -> float:
        cache, to_personal = self._cache, self._lexicon.to_personal
        if (shares := self._distribution.capital_shares(slice(number, number + 1 or None))) is not None:
            return float(shares[0])
        chance = 1 - (1 - cache.capital_shares.item(number)) * (1 - self._lending)
        if self._place == SENTENCE_START or not 0.03 < chance < 0.98:
            return chance
        previous = cache.id_list[-1]
        pair = to_personal[previous], to_personal[number]
        uses = self._model.pair_count(*pair)
        capitals = self._model.capital_count(*pair) if uses else 0
        if cache.has_pair(previous, number):
            forms = cache.forms_at(
                [at for at in cache.positions[number] if cache.ids_between(at - 1, at) == [previous]]
            )
            uses, capitals = uses + len(forms), capitals + sum(form[0].istitle() for form in forms)
        return (capitals + chance) / (uses + 1)

    def _forms(self, number: int, key: str) -> dict[str, float]:
        """The written forms with weights, the user's own first. Empty if only the first letter varies."""
        cache, own = self._cache, self._lexicon.own_forms(number)
        if own == {} and number not in cache.oddly_written:
            return own
        forms = own or {}
        uses = cache.positions.get(number)
        here = cache.unshouted_forms(uses[-_USES_LOOKED_AT:]) if uses else ()
        if not all(is_plain(form, key) for form in here) or (here and forms):
            # What this document does counts for more than the library, however large that is.
            total = sum(forms.values()) or 1
            forms = {form: weight / total for form, weight in forms.items()} or (
                {} if own is None else {key: 1}
            )
            for form, count in Counter(here).items():
                forms[form] = forms.get(form, 0) + count * _DOCUMENT_WEIGHT / 3
        if here or own is not None:
            return forms
        mark = self._model.facts["apostrophe"]
        return {form.replace("'", mark): share for form, share in usual_forms(cache, number).items()}

    def _best_form(self, forms: dict[str, float], wants_capital: bool) -> str:
        typed, language = self._typed.translate(_AS_KEYED), self._language
        votes: dict[str, float] = defaultdict(float)
        for form, weight in forms.items():
            small = language.uncapitalised(form)
            has_inner_capital = small != small.lower()
            if form[0].istitle() == wants_capital:
                variant = form
            elif wants_capital:
                variant = form if has_inner_capital else language.capitalised(form)
                weight *= max(self._lending, _OTHER_CASE)
            else:
                variant = form if has_inner_capital else small
                weight *= _OTHER_CASE
            votes[variant] += (
                weight if variant.translate(_AS_KEYED).startswith(typed) else weight * _OTHER_LETTERS
            )
        return max(votes, key=votes.__getitem__)

    def _shouts(self) -> bool:
        typed, (earlier, last) = self._typed, self._context.forms[-2:]
        if len(typed) > 1 or typed.islower():
            return (
                typed.isupper()
                and self._language.uncapitalised(typed)
                != self._language.with_own_small_letters(typed).lower()
            )
        if last.isupper() and all(map(str.isupper, self._context.forms[-_SHOUTED_RUN:])):
            return True
        if not self._is_shouted(last, -1):
            return False
        return bool(typed) or earlier == END_KEY or self._is_shouted(earlier, -2)

    def _is_shouted(self, form: str, at: int) -> bool:
        """Whether it is in capitals, though the word is known and is not usually written so."""
        if case_of(form) is not Case.UPPER:
            return False
        number = self._cache.id_list[at]
        forms = self._lexicon.forms(number)
        return number < self._lexicon.size and forms.get(form, 0) <= sum(forms.values()) / 2


def _hyphenated(lexicon: Lexicon) -> set[int]:
    """The words that a hyphen mostly follows in the general language, as it does "rendez"."""
    pairs = lexicon.general.sequences.levels[1]
    found = np.flatnonzero(
        (pairs.words == lexicon.to_general[lexicon.hyphen]) & (pairs.shares > _GENERAL_HYPHEN)
    )
    return set(lexicon.from_general[pairs.first_child.searchsorted(found, "right") - 1].tolist())
