"""The context: the tokens before the caret, from which the next token's distribution follows."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache

from predictive_editor.prediction.general.detection import RECENT_TOKENS
from predictive_editor.prediction.mixture.distribution import NextTokenDistribution, Rescoring
from predictive_editor.prediction.mixture.document_cache import OPENING, DocumentCache
from predictive_editor.prediction.mixture.mixture import Mixture
from predictive_editor.progress import Progress, no_progress
from predictive_editor.text import END_KEY, join_forms
from predictive_editor.text.conventions import LANGUAGES, Conventions
from predictive_editor.text.encoded import takes_space
from predictive_editor.text.page import NO_PAGE, Page
from predictive_editor.text.tokens import SPACED_MARKS

# Asks a network. It takes the text up to a word, the letters typed of that word, and the components'
# distribution. It gives None where the network has nothing to say.
Rescore = Callable[[str, str, NextTokenDistribution, Progress], Rescoring | None]

_WORTH_A_NEW_CACHE = 500  # tokens to take out
# Characters. A longer text pushes the page's excerpt out of a network's window, where each change of it
# would only shift the window's start, and have everything read anew.
_LONGEST_AFTER_EXCERPT = 6_000
_CACHES_KEPT, _LEFT_BEHIND = 2, 50  # of more caches than that, one goes if it is that short or far behind


class Context:
    """Tokens and a page, for one thread. A distribution depends on them alone, however they came to be."""

    def __init__(self, mixture: Mixture, rescore: Rescore | None = None) -> None:
        self.mixture, self._rescore = mixture, rescore
        self.keys, self.forms = list(OPENING), list(OPENING)
        self._head, self._head_tokens = "", len(OPENING)
        self.password_at: int | None = None  # the position of a token that a label says is a password
        self.page = NO_PAGE
        self._greeted = 0, ""  # the position of a name that a greeting calls for, and its form on the page
        self._caches: dict[str, DocumentCache] = {}  # by language, as are the distributions
        self._distributions: dict[str, NextTokenDistribution] = {}

    def __len__(self) -> int:
        return len(self.keys)

    def add(self, form: str, key: str) -> None:
        self.forms.append(form)
        self.keys.append(key)
        self._distributions = {}

    def truncate(self, length: int) -> None:
        if length < len(self.keys):
            del self.keys[length:], self.forms[length:]
            self._distributions = {}
            for code, cache in list(self._caches.items()):
                if cache.length - length > max(length, _WORTH_A_NEW_CACHE):
                    del self._caches[code]
                else:
                    cache.truncate(length)

    def set_page(self, page: Page, addressee: str = "") -> None:
        """`addressee` is the form of a word on the page that a greeting calls for next."""
        greeted = len(self) * bool(addressee), addressee
        if (page.digest, greeted) != (self.page.digest, self._greeted):
            self.page, self._greeted, self._distributions = page, greeted, {}

    @property
    def addressee(self) -> str:
        """The form of the name that a greeting calls for here, or ""."""
        return self._greeted[1] if self._greeted[0] == len(self) else ""

    @contextmanager
    def looking_ahead(self) -> Iterator[None]:
        """Takes out again whatever is added inside."""
        length, distributions = len(self), self._distributions
        try:
            yield
        finally:
            self.truncate(length)
            self._distributions = {code: kept for code, kept in distributions.items() if code in self._caches}

    def set_head(self, text: str) -> None:
        """Notes the text that the tokens so far were read from, up to the next word, for a network."""
        self._head, self._head_tokens = text, len(self)

    def head(self) -> str:
        """The page's excerpt, then the text up to the next word, with any tokens added since `set_head`."""
        added = [form for form in self.forms[self._head_tokens :] if form != END_KEY]
        gap = " " * bool(added and takes_space(added[-1]))
        excerpt = self.page.excerpt if len(self._head) <= _LONGEST_AFTER_EXCERPT else ""
        return excerpt + self._head + join_forms(added) + gap

    def language(self, typed: str = "") -> str:
        """The code of the language of the next word, which starts with `typed`."""
        forms, keys = self.forms, self.keys
        if self.page.digest and (room := RECENT_TOKENS - len(self)) > 0:  # so far the page says more
            forms, keys = [*self.page.forms[:room], *forms], [*self.page.keys[:room], *keys]
        return self.mixture.detector.of_next_word(forms, keys, typed, self.mixture.prior)

    def conventions(self, typed: str = "") -> Conventions:
        """How the next word's language is written, by this writer."""
        code = self.language(typed)
        return _unspaced(code) if code in self.mixture.model.facts["unspaced_languages"] else LANGUAGES[code]

    def stays_in(self, earlier: NextTokenDistribution) -> bool:
        """Whether the language is still that of an earlier distribution."""
        return self.language() == earlier.cache.lexicon.general.code

    def distribution(self, typed: str = "", progress: Progress = no_progress) -> NextTokenDistribution:
        """The next token's distribution, with the network's view if there is one.

        It is not conditioned on the letters `typed`: they only pick the language and guide the network.
        """
        distribution = self.distribution_in(self.language(typed), progress)
        if self.password_at == len(self):
            return distribution.general_only()
        if self.addressee:  # a network has read no header, and would prefer a commoner name
            return distribution
        rescoring = self._rescore and self._rescore(self.head(), typed, distribution, progress)
        return distribution.rescored(rescoring) if rescoring else distribution

    def distribution_in(self, code: str, progress: Progress = no_progress) -> NextTokenDistribution:
        """The next token's distribution in one language, by the components alone."""
        if code not in self._distributions:
            cache, name = self.cache_in(code, progress), self.addressee
            addressee = cache.page.id_list[self.page.forms.index(name)] if name else None
            self._distributions[code] = NextTokenDistribution(cache, self.mixture, addressee)
        return self._distributions[code]

    def cache_in(self, code: str, progress: Progress = no_progress) -> DocumentCache:
        """The tokens so far, as one language's components read them."""
        lexicon = self.mixture.lexicon(code, progress)
        self._drop_unwanted_caches(code)
        if code not in self._caches:
            self._caches[code] = DocumentCache(lexicon, self.page)
        elif self._caches[code].page.digest != self.page.digest:
            self._caches[code] = self._caches[code].on_page(self.page)
        document, keys = self._caches[code], self.keys
        if (general := document.lexicon.general).conventions.folds_its_own_way:
            known = document.length
            keys = keys[:known] + general.keys_for(self.forms[known:], keys[known:], [general])
        document.catch_up(keys, self.forms)
        return document

    def _drop_unwanted_caches(self, wanted: str) -> None:
        """Drops the caches of unloaded languages, and of those left behind: each takes megabytes."""
        is_crowded = len(self._caches.keys() | {wanted}) > _CACHES_KEPT
        least = max(len(self) - _LEFT_BEHIND, _LEFT_BEHIND) if is_crowded else 0
        for code, cache in list(self._caches.items()):
            is_loaded = self.mixture.lexicons.get(code) is cache.lexicon.original
            if not is_loaded or (code != wanted and cache.length < least):
                del self._caches[code]
                self._distributions.pop(code, None)


@lru_cache
def _unspaced(code: str) -> Conventions:
    """A language as those write it who leave out the space before a question mark, as Canadians do."""
    spaces = LANGUAGES[code].space_before
    return replace(
        LANGUAGES[code], space_before={mark: spaces[mark] for mark in spaces.keys() - SPACED_MARKS}
    )
