"""The page's gate: a second, smaller gate, which weighs the page's components against the others.

It corrects the first gate's scales, so without a page every probability is what the first gate alone gives.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache, cached_property

import numpy as np

from predictive_editor.bundled import RESOURCES
from predictive_editor.prediction.mixture.components.page import Addressee
from predictive_editor.prediction.mixture.gate import Gate, Weights
from predictive_editor.prediction.tables.named import Floats

PAGE_GATE_FILE = RESOURCES / "page_gate.json"  # written by tools/fit_page_gate.py


@cache
def shipped_page_weights() -> Weights:
    return json.loads(PAGE_GATE_FILE.read_bytes())


class PageGate:
    """`names` and `shifts` are those of all components. The addressee's weight is not fitted."""

    def __init__(self, first: Gate, names: Sequence[str], shifts: Sequence[float]) -> None:
        self._first, self._addressee = first, names.index(Addressee.name)
        self._in_first = np.array([names.index(name) for name in first.names])
        self.names = [name for name in names if name != Addressee.name]
        self.fitted = np.array([names.index(name) for name in self.names])
        self._shifts = [0 if name in first.names else shifts[names.index(name)] for name in self.names]

    @cached_property
    def _second(self) -> Gate:
        return Gate(shipped_page_weights(), self.names, self._shifts)

    def first_scales(self, features: Mapping[str, float], totals: Floats) -> Floats:
        """What the first gate gives the components that it knows, and one for the others."""
        scales = np.ones(len(totals), np.float32)
        known = {name: features[name] for name in self._first.features}
        scales[self._in_first] = self._first.scales(known, totals[self._in_first])
        return scales

    def scales(self, features: Mapping[str, float], totals: Floats) -> Floats:
        """The factor for each component's scores. `totals` are the sums of those scores."""
        scales, left = self.first_scales(features, totals), 1 - totals[self._addressee]
        scales[self.fitted] *= left * self._second.scales(features, (scales * totals)[self.fitted])
        return scales
