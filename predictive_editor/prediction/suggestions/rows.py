"""The rows of the suggestion list."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from predictive_editor.prediction.mixture.context import Context
from predictive_editor.prediction.mixture.distribution import NextTokenDistribution
from predictive_editor.prediction.suggestions import elisions
from predictive_editor.prediction.suggestions.candidates import Candidate, Candidates
from predictive_editor.prediction.suggestions.forgotten import Forgotten
from predictive_editor.prediction.suggestions.next_word import NextWord
from predictive_editor.prediction.suggestions.secrets import may_be_secret
from predictive_editor.prediction.suggestions.spelling.dictionary_judge import DictionaryJudge
from predictive_editor.prediction.suggestions.spelling.speller import Speller, is_spelt
from predictive_editor.prediction.suggestions.truecasing import Truecaser
from predictive_editor.prediction.tables.vocabulary import MISSING
from predictive_editor.prediction.training.truecasing import INSIDE, place_after
from predictive_editor.text.conventions.patterns import ELISIONS
from predictive_editor.text.letters import is_unspaced
from predictive_editor.text.tokens import HYPHEN

_RUNS_ON = 0.68  # a longer row saves one key more when it is right, and loses two when it is not
_LONGEST_RUN = 8
_SPARE = 7  # candidates that a dictionary is asked about beyond the rows, as it may rule some out
_REFITTED = 40  # candidates that are weighed against the word after the caret

_Written = tuple[Candidate, str]  # with its form, which is empty if the dictionary rules it out


class Suggestion(NamedTuple):
    """One row."""

    word: str
    probability: float  # that the word being written is this one, given the text and the letters typed
    replaces: int = 0  # characters before the caret
    is_correction: bool = False
    suffix: str = " "  # what accepting adds: a space, a hyphen, or nothing


class Ranking:
    """The words that may be offered at one place, likeliest first."""

    def __init__(
        self,
        context: Context,
        distribution: NextTokenDistribution,
        typed: str,
        limit: int,
        forgotten: Forgotten,
    ) -> None:
        self._context, self._cache, self._forgotten = context, distribution.cache, forgotten
        self._typed, self._speller = typed, self._cache.lexicon.derived(Speller)
        self.truecaser = Truecaser(context, distribution, typed)
        self._candidates = Candidates(distribution, self.truecaser, typed, limit)
        self.total = self._candidates.total  # of all weights, less those of misspellings found to lead
        self._last = "" if typed else context.keys[-1]
        self._most = limit + _SPARE
        self._addressee = distribution.evidence.addressee  # people know how their own name is spelt

    def __iter__(self) -> Iterator[tuple[Candidate, str, float]]:
        """Each candidate with its written form, and its probability given the letters typed."""
        judge, self.total, is_leading = self._speller.judge, self._candidates.total, bool(self._typed)
        for candidate, form in self._by_dictionary(judge) if judge else self._by_frequency(self._written()):
            if is_leading := is_leading and not form:  # a misspelling would else hide its correction
                self.total = max(self.total - candidate.weight, 1e-9 * self.total)
            elif form and not may_be_secret(self._cache, candidate.number, form, self._typed):
                yield candidate, form, min(candidate.weight / self.total, 1.0)

    def _written(self) -> Iterator[_Written]:
        for candidate in self._candidates:
            if self._may_offer(candidate.number, candidate.key):
                yield candidate, self.truecaser.form(candidate.number, candidate.spelling or candidate.key)

    def _by_frequency(self, written: Iterable[_Written]) -> Iterator[_Written]:
        """The candidates that seem rightly spelt, where no dictionary is at hand."""
        for candidate, form in written:
            number = candidate.number
            if number in (MISSING, self._addressee) or not self._speller.seems_misspelt(self._cache, number):
                yield candidate, form

    def _by_dictionary(self, judge: DictionaryJudge) -> Iterator[_Written]:
        """The first candidates as the dictionary spells them. Its process is asked once at most."""
        leaders = islice(self._written(), self._most)
        for candidate, form in leaders:
            if judge.is_known(form):
                yield candidate, form
                continue
            rest = [(candidate, form), *leaders]
            if judge.look_up(self._cache, [form for _, form in rest]):
                yield from ((each, self._rightly_spelt(judge, each, form)) for each, form in rest)
            else:
                yield from self._by_frequency(rest)

    def _may_offer(self, number: int, key: str) -> bool:
        if self._forgotten.bars(self._context.keys, key) or not elisions.may_follow(self._last, key):
            return False
        if number == MISSING:  # made up: by the spelling model, as a compound, or from English
            from predictive_editor.prediction.general.offensive import offensive_test

            return not offensive_test(self._cache.lexicon.general.code)(key)
        return True

    def _rightly_spelt(self, judge: DictionaryJudge, candidate: Candidate, form: str) -> str:
        """The form, with its capital if the dictionary demands one; "" if the check would mark it."""
        cache, (_, number, key, *_) = self._cache, candidate
        if not is_spelt(key) or judge.has(form):
            return form
        is_inside = place_after(*self._context.keys[-2:]) == INSIDE
        if not judge.is_wrong(cache, form, key, cache.count(number), is_inside):
            return form
        if self.truecaser.takes_hyphen(number):  # it is only the start of a word
            return form
        return judge.mended(cache, form)


def suggest(
    context: Context,
    distribution: NextTokenDistribution,
    typed: str,
    limit: int,
    forgotten: Forgotten,
    after: str = "",
) -> list[Suggestion]:
    """The rows, likeliest first. `after` is the text after the caret."""
    next_word = NextWord.of(distribution.cache, after) if after else None
    ranking = Ranking(context, distribution, typed, max(limit, _REFITTED) if next_word else limit, forgotten)
    ranked = _refitted(ranking, next_word, limit) if next_word else ranking
    leading, elided = [], []
    for candidate, form, probability in ranked:
        if candidate.key in ELISIONS:
            elided.append(elisions.Elision(candidate.key, form, probability))
        elif form != typed:
            leading.append((candidate, form, probability))
            if len(leading) == limit:
                break
    rows = []
    for candidate, form, probability in leading:
        if is_unspaced(form):
            rows.append(_run_on(context, distribution, form, probability, forgotten))
        else:
            suffix = HYPHEN if ranking.truecaser.takes_hyphen(candidate.number) else " "
            rows.append(Suggestion(form, probability, len(typed), candidate.is_correction, suffix))
    if distribution.cache.lexicon.general.conventions.elisions:
        rows = _with_elisions(rows, elided, context, distribution, ranking, typed, limit, forgotten)
    return _distinct(rows)[:limit]


def _distinct(rows: list[Suggestion]) -> list[Suggestion]:
    """Likeliest first. Two words may look the same, as Greek ones do in capitals."""
    by_word: dict[str, Suggestion] = {}
    for row in rows:
        same = by_word.get(row.word)
        by_word[row.word] = same._replace(probability=same.probability + row.probability) if same else row
    return sorted(by_word.values(), key=lambda row: -row.probability)


def _with_elisions(
    rows: list[Suggestion],
    elided: list[elisions.Elision],
    context: Context,
    distribution: NextTokenDistribution,
    ranking: Ranking,
    typed: str,
    limit: int,
    forgotten: Forgotten,
) -> list[Suggestion]:
    """The rows, and those that join an elided word to the next. `elided` has probabilities for weights."""
    general = distribution.cache.lexicon.general
    least = rows[-1].probability if len(rows) == limit else 0
    likely = [
        each
        for each in elided
        if each.weight * elisions.likeliest_follower(general.conventions, each.key) > least
    ]
    total = 1.0
    for elision in [
        *likely,
        *elisions.without_apostrophe(distribution, ranking.truecaser, typed, ranking.total),
    ]:
        with context.looking_ahead():
            context.add(elision.form, elision.key)
            onward = Ranking(context, context.distribution_in(general.code), elision.rest, limit, forgotten)
            followers = [*islice(onward, limit)]
            share = left = elision.weight * (onward.total / ranking.total if elision.rest else 1)
            for candidate, form, probability in followers:
                suffix = HYPHEN if onward.truecaser.takes_hyphen(candidate.number) else " "
                rows.append(
                    Suggestion(
                        elision.form + form, share * probability, len(typed), bool(elision.rest), suffix
                    )
                )
                left -= share * probability
        total += share * bool(elision.rest)
        if len(elision.form) - len(typed) >= elisions.WORTH_A_ROW:
            rows.append(Suggestion(elision.form, max(left, 0), len(typed), suffix=""))
    return rows if total == 1 else [row._replace(probability=row.probability / total) for row in rows]


def _refitted(ranking: Ranking, next_word: NextWord, limit: int) -> list[tuple[Candidate, str, float]]:
    """The leading candidates, given the next word too. All others are taken to fit as well as usual."""
    leading = list(islice(ranking, max(limit + 1, _REFITTED)))
    weights = [probability * next_word.fit(candidate.number) for candidate, _, probability in leading]
    total = sum(weights) + max(1 - sum(probability for _, _, probability in leading), 1e-9)
    rows = [
        (candidate, form, weight / total)
        for (candidate, form, _), weight in zip(leading, weights, strict=True)
    ]
    return sorted((row for row in rows if row[2]), key=lambda row: -row[2])


def likeliest_token(distribution: NextTokenDistribution) -> tuple[int, float]:
    """The id and the probability of the likeliest token, which may be a mark."""
    leaders, probabilities = distribution.leaders
    best = probabilities.argmax()
    return leaders.item(best), probabilities.item(best)


def _run_on(
    context: Context,
    distribution: NextTokenDistribution,
    character: str,
    probability: float,
    forgotten: Forgotten,
) -> Suggestion:
    """A Chinese or Japanese row: the character, and those after it that are likely enough."""
    run = character
    with context.looking_ahead():
        while len(run) < _LONGEST_RUN:
            context.add(run[-1], run[-1])
            if not context.stays_in(distribution):
                break
            distribution = context.distribution_in(context.language())  # a network would take too long
            number, chance = likeliest_token(distribution)
            key = distribution.cache.key(number)
            if chance < _RUNS_ON or not is_unspaced(key) or forgotten.bars(context.keys, key):
                break
            run, probability = run + key, probability * chance
    return Suggestion(run, probability, suffix="")
