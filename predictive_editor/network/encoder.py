"""Runs a masked model's graph, with an output layer for only the tokens that are wanted."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from predictive_editor.network.graphs.splitting import SplitGraph
from predictive_editor.network.model import Floats
from predictive_editor.network.runtime import HIDDEN, Graph, open_session

_MOST_THREADS = 8  # it reads many tokens in a pass, so arithmetic is the limit rather than memory
_TOKENS_A_PART = 8192  # of an output layer, which bounds the memory for making one


class Pass(NamedTuple):
    """What reading some tokens gives."""

    states: Floats  # of the wanted tokens, shape (wanted, width)
    cache: list[Floats]  # the keys and values of the cached tokens, and then of those read


class OutputLayer:
    """The part of the output layer that scores `tokens`."""

    def __init__(self, tokens: NDArray[np.intp], halves: SplitGraph, graph: Graph) -> None:
        self.tokens = tokens
        parts = (tokens[at : at + _TOKENS_A_PART] for at in range(0, len(tokens), _TOKENS_A_PART))
        self._sessions = [
            open_session(halves.output_layer(part, graph.levels(part.tolist())), threads=1) for part in parts
        ]

    def logits(self, states: Floats) -> list[Floats]:
        """In parts, each with the shape (states, some of the tokens)."""
        return [session.run(None, {"states": states})[0] for session in self._sessions]


class GraphEncoder:
    def __init__(self, folder: Path) -> None:
        self._halves = SplitGraph(folder)
        self._graph = Graph(folder, self._halves.body, _MOST_THREADS)
        self.empty_cache = list(self._graph.new_cache(0))
        self.tokens_read = 0

    def read(
        self,
        cache: list[Floats],
        tokens: Sequence[int],
        positions: Sequence[int],
        sees: NDArray[np.bool_],
        wanted: Sequence[int],
    ) -> Pass:
        """`sees` says which tokens each attends to: shape (tokens, cached + tokens)."""
        self.tokens_read += len(tokens)
        inputs = self._graph.inputs(tokens, positions, np.where(sees, 0, HIDDEN).astype(np.float32), wanted)
        past = {f"past.{number}": each for number, each in enumerate(cache)}
        states, *present = self._graph.session.run(None, inputs | past)
        return Pass(states, present)

    def output_layer(self, tokens: NDArray[np.intp]) -> OutputLayer:
        return OutputLayer(tokens, self._halves, self._graph)
