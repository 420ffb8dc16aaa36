"""The gate: a small fitted network that weighs the components anew at each place in a text.

It makes this a mixture of experts (Jacobs, Jordan, Nowlan and Hinton, 1991), as Neubig and Dyer (2016) mix
n-gram orders. With the features x, a component's scores are multiplied by

    scale = exp(bias + direct · x + output · tanh(hidden_bias + hidden · x))

and all scales are then divided by one number, so that the scaled scores of all components sum to one.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from operator import itemgetter
from typing import Any

import numpy as np

from predictive_editor.bundled import RESOURCES
from predictive_editor.prediction.tables.named import Floats

GATE_FILE = RESOURCES / "gate.json"  # written by tools/fit_gate.py
WIDEST_LOGIT = 18.0  # so that no component with something to say is ever ruled out
_TOOLS = "tools/fit_gate.py, then tools/fit_page_gate.py"

# {"hidden_bias": [...], "hidden": {feature: [...]},
#  "components": {name: {"bias": ..., "direct": {feature: ...}, "output": [...]}}}
Weights = Mapping[str, Any]


class WeightsMismatch(Exception):
    """The weights were fitted for other components or features than the code has."""

    def __init__(self, differing: set[str]) -> None:
        super().__init__(f"the gate must be fitted again ({_TOOLS}): {', '.join(sorted(differing))}")


@cache
def shipped_weights() -> Weights:
    return json.loads(GATE_FILE.read_bytes())


class Gate:
    """The gate's `weights` as matrices for the named components. `shifts` are added to their logits."""

    def __init__(self, weights: Weights, names: Sequence[str], shifts: Sequence[float]) -> None:
        if sorted(names) != sorted(weights["components"]):
            raise WeightsMismatch(weights["components"].keys() ^ names or set(names))
        fitted = [weights["components"][name] for name in names]
        self.names = names
        self.features, self._in_order = weights["hidden"].keys(), itemgetter(*weights["hidden"])
        # The direct and the hidden weights share one matrix, of shape (components + hidden units, features).
        direct = np.array([self._in_order(each["direct"]) for each in fitted], np.float32)
        self._first = np.vstack([direct, np.array([*weights["hidden"].values()], np.float32).T])
        self._bias = np.array([*(each["bias"] for each in fitted), *weights["hidden_bias"]], np.float32)
        self._output = np.array([each["output"] for each in fitted], np.float32)
        self._shifts = np.array(shifts, np.float32)

    def scales(self, features: Mapping[str, float], totals: Floats) -> Floats:
        """The factor for each component's scores. `totals` are the sums of those scores."""
        if features.keys() != self.features:
            raise WeightsMismatch(features.keys() ^ self.features)
        first = self._first @ np.array(self._in_order(features), np.float32) + self._bias
        logits = first[: len(totals)] + self._output @ np.tanh(first[len(totals) :])
        scales: Floats = np.exp(np.minimum(np.maximum(logits, -WIDEST_LOGIT), WIDEST_LOGIT) + self._shifts)
        return scales / (scales @ totals)
