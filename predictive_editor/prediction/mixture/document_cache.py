"""The open document as a cache model reads it: ids in one lexicon, with the places of each."""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from predictive_editor.prediction.mixture.lexicon import ROOM_FOR_EXTRAS, ROOM_FOR_PAGE, Lexicon
from predictive_editor.prediction.mixture.page_cache import COMMON, RAREST, PageCache
from predictive_editor.prediction.mixture.varieties import Varieties
from predictive_editor.prediction.tables.forms import is_plain
from predictive_editor.prediction.tables.vocabulary import MISSING, START_KEY
from predictive_editor.prediction.training.truecasing import INSIDE, place_after
from predictive_editor.text import END_KEY
from predictive_editor.text.page import NO_PAGE, Page

CAPACITY = 2 * ROOM_FOR_EXTRAS  # a character may be a token, and end a sentence too
OPENING = (START_KEY, END_KEY)  # what comes before a document's first token
_RECENT = 100  # tokens
_PRIOR_COUNT = 1.5  # what the lexicon's figure for a word's capital counts for, beside the document's


class DocumentCache:
    """It grows and shrinks at its end. Words that the lexicon lacks, the extras, get the ids past its own.

    The page's tokens have negative positions. They tell which words exist and how they are written, but
    `ids`, `length` and `topicality` are of the text before the caret alone.
    """

    def __init__(self, lexicon: Lexicon, page: Page = NO_PAGE, known: dict[str, int] | None = None) -> None:
        self._varieties = lexicon.derived(Varieties)
        self._votes = self._varieties.no_votes()
        self.lexicon = self._varieties.lexicon_for(self._votes)  # it follows the document's spelling
        self.length = 0
        # By position
        self.ids = np.zeros(CAPACITY, np.intp)
        self.token_classes = np.zeros(CAPACITY, np.intp)
        self.token_rarities = np.zeros(CAPACITY, np.float32)  # a common word says little by coming again
        self.id_list: list[int] = []
        self._forms: list[str] = []
        self._is_inside: list[bool] = []
        self._totals = [(0, 0, 0, 0)]  # running counts of what `recent_rates` gives
        # By id
        self.classes = lexicon.classes.astype(np.intp)
        self.capital_shares = lexicon.capital_shares.copy()
        self.topicality = np.zeros(len(self.classes), np.float32)  # how much more than usual a word is used
        self.positions: dict[int, list[int]] = {}
        self.oddly_written: set[int] = set()  # at least those with a form here that is not plain
        self._cases: dict[int, list[int]] = {}  # uses inside a sentence, and those with a capital
        # In order of first use
        self.extras: dict[str, int] = {}
        self.extra_keys: list[str] = []
        self._first_pair_at: dict[tuple[int, int], int] = {}
        self._known = known or {}
        self._general, self._personal = (row.data for row in lexicon.unigrams)
        self._usual_capitals = lexicon.capital_shares.data
        self.page = PageCache(page, lexicon, self._number_for_page)
        if self.page.length:
            self._take_in_page()

    def on_page(self, page: Page) -> "DocumentCache":
        """An empty cache for another page, which need not look this one's words up again."""
        return DocumentCache(self.lexicon.original, page, self._known)

    @property
    def id_count(self) -> int:
        return self.lexicon.size + len(self.extras)

    def find(self, key: str) -> int:
        """A key's id, or MISSING."""
        number = self._known.get(key)
        if number is None:
            number = self.lexicon.vocabulary.find(key)
            if number == MISSING:
                return self.extras.get(key, MISSING)
            self._known[key] = number
        return number

    def key(self, number: int) -> str:
        size = self.lexicon.size
        return self.lexicon.vocabulary.keys[number] if number < size else self.extra_keys[number - size]

    def count(self, number: int) -> int:
        return len(self.positions.get(number, ()))

    def has_pair(self, first: int, second: int) -> bool:
        return (first, second) in self._first_pair_at or (first, second) in self.page.pairs

    def own_positions(self, number: int) -> list[int]:
        """Those before the caret."""
        uses = self.positions.get(number, [])
        return uses[bisect_left(uses, 0) :] if uses and uses[0] < 0 else uses

    def ids_between(self, start: int, end: int) -> list[int]:
        """Both positions are on the page, or both are before the caret."""
        return self.id_list[start:end] if start >= 0 else self.page.id_list[start : end or None]

    def forms_at(self, positions: Sequence[int]) -> list[str]:
        return [self._forms[at] if at >= 0 else self.page.forms[at] for at in positions]

    def unshouted_forms(self, positions: Sequence[int]) -> list[str]:
        """Without those in a run of capitals, which say nothing of how a word is written."""
        return [
            forms[at]
            for at in positions
            for forms in [self._forms if at >= 0 else self.page.forms]
            if not (
                forms[at].isupper()
                and any(len(near) > 1 and near.isupper() for near in forms[at - 1 : at + 2 or None : 2])
            )
        ]

    def is_listed(self, key: str) -> bool:
        """Whether the library or the general language has the key."""
        return MISSING < self.find(key) < self.lexicon.size

    def extras_starting_with(self, letters: str) -> list[int]:
        return [number for key, number in self.extras.items() if key.startswith(letters)]

    def frequency(self, number: int) -> float:
        """A token's usual share of a text: the mean of the general figure and the library's."""
        return (self._general[number] + self._personal[number]) / 2 + RAREST

    def recent_rates(self) -> list[float]:
        """Among the last tokens: repeated words, repeated pairs, words new to the library, unknown ones."""
        now, then = self._totals[-1], self._totals[max(self.length - _RECENT, 0)]
        tokens = min(self.length, _RECENT) + 10
        return [(after - before) / tokens for after, before in zip(now, then, strict=True)]

    def catch_up(self, keys: Sequence[str], forms: Sequence[str]) -> None:
        """Takes in the tokens past `length`."""
        ids, lexicon, start = self.id_list, self.lexicon, self.length
        for at in range(start, len(keys)):
            if (number := self.find(keys[at])) == MISSING:
                number = self._add_extra(keys[at])
            uses = self.positions.setdefault(number, [])
            is_old = bool(uses) and uses[-1] >= 0
            is_unknown = number >= lexicon.size and not is_old
            is_old_pair = self._first_pair_at.setdefault((ids[-1] if ids else MISSING, number), at) < at
            words, pairs, foreign, unknown = self._totals[-1]
            is_foreign = lexicon.to_personal[number] == MISSING
            self._totals.append(
                (words + is_old, pairs + is_old_pair, foreign + is_foreign, unknown + is_unknown)
            )
            self.token_rarities[at] = 1 / (1 + self.frequency(number) / COMMON)
            uses.append(at)
            ids.append(number)
            self._forms.append(forms[at])
            if not is_plain(forms[at], keys[at]):
                self.oddly_written.add(number)
            self._is_inside.append(at > 1 and place_after(keys[at - 2], keys[at - 1]) == INSIDE)
            self._count_case(at, 1)
        self.length = end = len(keys)
        if end == start + 1:
            self.ids[start], self.token_classes[start] = ids[start], self.classes[ids[start]]
        else:
            self.ids[start:end] = ids[start:]
            self.token_classes[start:end] = self.classes[self.ids[start:end]]
        self._weigh(set(ids[start:]))
        self._vote(ids[start:], 1)

    def truncate(self, length: int) -> None:
        if length >= self.length:
            return
        dropped = self.id_list[length:]
        for at in reversed(range(length, self.length)):
            number = self.id_list[at]
            self._count_case(at, -1)
            self.positions[number].pop()
            if not self.positions[number]:
                del self.positions[number]
                if number >= self.lexicon.size:
                    del self.extras[self.extra_keys.pop()]
        while self._first_pair_at and next(reversed(self._first_pair_at.values())) >= length:
            self._first_pair_at.popitem()
        del self.id_list[length:], self._forms[length:], self._is_inside[length:], self._totals[length + 1 :]
        self.length = length
        self._weigh(set(dropped))
        self._vote(dropped, -1)

    def _add_extra(self, key: str) -> int:
        number = self.extras[key] = self.lexicon.size + len(self.extras)
        self.extra_keys.append(key)
        self.classes[number] = self.lexicon.general.class_of_unlisted(key)
        return number

    def _number_for_page(self, key: str) -> int:
        number = self.find(key)
        return self._add_extra(key) if number == MISSING and len(self.extras) < ROOM_FOR_PAGE else number

    def _take_in_page(self) -> None:
        page, shares = self.page, self.capital_shares
        self.positions = {number: uses.copy() for number, uses in page.positions.items()}
        self.oddly_written |= page.oddly_written
        inside, capitals = page.case_counts()
        shares[page.distinct] = (capitals + _PRIOR_COUNT * shares[page.distinct]) / (inside + _PRIOR_COUNT)
        self._usual_capitals = shares.copy().data

    def _vote(self, numbers: list[int], step: int) -> None:
        tallies = self._varieties.tallies
        if not tallies.keys().isdisjoint(numbers):
            for number in filter(tallies.__contains__, numbers):
                self._votes[tallies[number]] += step
            self.lexicon = self._varieties.lexicon_for(self._votes)

    def _count_case(self, at: int, step: int) -> None:
        if self._is_inside[at]:
            counts = self._cases.setdefault(self.id_list[at], [0, 0])
            counts[0] += step
            counts[1] += step * self._forms[at][0].istitle()

    def _weigh(self, numbers: set[int]) -> None:
        """Updates the capital share and the topicality of these ids."""
        usual, shares, topicality = self._usual_capitals, self.capital_shares, self.topicality
        on_page = self.page.positions
        for number in numbers:
            inside, capitals = self._cases.get(number, (0, 0))
            shares[number] = (capitals + _PRIOR_COUNT * usual[number]) / (inside + _PRIOR_COUNT)
            uses = self.count(number) - len(on_page.get(number, ()))
            topicality[number] = (uses / self.frequency(number) / 1e4) ** 0.6
