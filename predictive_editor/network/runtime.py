"""Runs a graph on onnxruntime."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from predictive_editor.network.graphs import GRAPH, GRAPH_WEIGHTS
from predictive_editor.network.model import Floats, Tokens
from predictive_editor.network.threads import thread_count

HIDDEN = -1e30  # the mask's value for a token that may not be attended to
_MOST_THREADS = 4  # memory is the limit beyond that


def open_session(graph: Path | bytes, threads: int, folder: Path | None = None) -> Any:
    """`folder` holds the weights of a graph that is given as bytes, unless they are in it."""
    onnxruntime.disable_telemetry_events()  # for the Windows builds that ignore `client`'s variable
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    if folder and isinstance(graph, bytes):
        options.add_session_config_entry("session.model_external_initializers_file_folder_path", str(folder))
    options.enable_mem_pattern = False  # it would keep a plan for each length of input
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


class Graph:
    """A built graph, ready to run. `part` is run in place of the whole, if it is given."""

    def __init__(self, folder: Path, part: bytes = b"", most_threads: int = _MOST_THREADS) -> None:
        self.session = open_session(part or folder / GRAPH, thread_count(most_threads), folder)
        self._shapes = {each.name: each.shape for each in self.session.get_inputs()}
        # Read row by row: if it were mapped, the table would come to be in memory a second time.
        self._weights = (folder / GRAPH_WEIGHTS).open("rb", buffering=0)

    def new_cache(self, tokens: int) -> Floats:
        """All the `past` inputs in one array."""
        _, heads, _, head_width = self._shapes["past.0"]
        count = sum(name.startswith("past.") for name in self._shapes)
        return np.zeros((count, 1, heads, tokens, head_width), np.float32)

    def levels(self, tokens: Sequence[int]) -> NDArray[np.uint8]:
        """The tokens' vectors in 8 bits."""
        levels = np.empty((len(tokens), *self._shapes["levels"][1:]), np.uint8)
        for token, row in zip(tokens, levels, strict=True):
            self._weights.seek(token * row.size)
            self._weights.readinto(row)
        return levels

    def inputs(
        self, tokens: Sequence[int], positions: Sequence[int], mask: Floats, wanted: Sequence[int]
    ) -> dict[str, Any]:
        return {
            "tokens": np.array(tokens, np.int64),
            "levels": self.levels(tokens),
            "positions": np.array([positions], np.int64),
            "mask": mask[None, None],
            "wanted": np.array(wanted, np.int64),
        }


class GraphDecoder:
    """A causal graph. All branches are read in one pass, as a tree in which a token sees its ancestors."""

    most_read_ahead = 4

    def __init__(self, folder: Path) -> None:
        self._graph = Graph(folder)

    def new_cache(self, capacity: int) -> Floats:
        return self._graph.new_cache(capacity)

    def copy_cache(self, cache: Floats, length: int, spare: Floats | None) -> Floats:
        other = self.new_cache(cache.shape[3]) if spare is None else spare
        other[:, :, :, :length] = cache[:, :, :, :length]
        return other

    def read(self, cache: Floats, start: int, tokens: Tokens, branches: Sequence[Tokens]) -> Floats:
        trunk = len(tokens)
        paths = sorted({branch[: end + 1] for branch in branches for end in range(len(branch))})
        places = {(): trunk - 1} | {path: at for at, path in enumerate(paths, trunk)}
        mask = np.zeros((trunk + len(paths), start + trunk + len(paths)), np.float32)
        mask[trunk:, start + trunk :] = HIDDEN  # the operator itself hides every later token
        for path in paths:
            mask[places[path], [start + places[path[: end + 1]] for end in range(len(path))]] = 0
        inputs = self._graph.inputs(
            [*tokens, *(path[-1] for path in paths)],
            [*range(start, start + trunk), *(start + trunk + len(path) - 1 for path in paths)],
            mask,
            [places[branch] for branch in branches],
        )
        inputs["total"] = np.array([mask.shape[1]], np.int32)
        inputs["last"] = inputs["total"] - 1
        binding = self._graph.session.io_binding()
        for name, values in inputs.items():
            binding.bind_cpu_input(name, values)
        binding.bind_output("probabilities")
        for number, buffer in enumerate(map(onnxruntime.OrtValue.ortvalue_from_numpy, cache)):
            binding.bind_ortvalue_input(f"past.{number}", buffer)
            binding.bind_ortvalue_output(f"present.{number}", buffer)
        self._graph.session.run_with_iobinding(binding)
        return np.array(binding.get_outputs()[0].numpy())
