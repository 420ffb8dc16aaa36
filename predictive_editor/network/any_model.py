"""Any other causal model that transformers knows. Only safetensors are loaded, and no code of its own."""

import copy
import inspect
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import psutil
import torch
import transformers
from safetensors import SafetensorError, safe_open

from predictive_editor.network.causal import CausalModel
from predictive_editor.network.files import (
    CONFIG,
    BrokenModel,
    NetworkError,
    check_folder,
    first_line,
    is_out_of_memory,
    read_settings,
    weight_files,
)
from predictive_editor.network.model import Floats, Tokens

_SAFELY: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
_BYTES_A_WEIGHT = 4
_WORKING_BYTES = 300_000_000  # caches, and the copies made while loading


def load_any_model(folder: Path) -> CausalModel:
    check_folder(folder)
    config = read_settings(folder, CONFIG)
    try:
        device = _choose_device(sum(map(_count_weights, weight_files(folder))))
        _check_architecture(folder, config)
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **_SAFELY).backend_tokenizer
        model = CausalModel(TransformersDecoder(folder, device), tokenizer, config)
        model.predict("It works ", [], None)
    except SafetensorError as error:
        raise BrokenModel(folder, f"its weights are damaged ({first_line(error)})") from error
    except Exception as error:
        if isinstance(error, NetworkError) or is_out_of_memory(error):
            raise
        raise BrokenModel(folder, f"{type(error).__name__}: {first_line(error)}") from error
    return model


def _count_weights(path: Path) -> int:
    file: Any = safe_open(path, "pt")
    with file:
        return sum(math.prod(file.get_slice(name).get_shape()) for name in file.keys())  # noqa: SIM118


def _choose_device(weight_count: int) -> torch.device:
    needed = weight_count * _BYTES_A_WEIGHT + _WORKING_BYTES
    if torch.cuda.is_available() and torch.cuda.mem_get_info()[0] >= needed:
        return torch.device("cuda")
    if (free := psutil.virtual_memory().available) < needed:
        raise NetworkError(
            f"there is not enough memory for the model: it needs {needed / 1e9:.1f} GB, "
            f"and {free / 1e9:.1f} GB is free"
        )
    return torch.device("mps" if torch.backends.mps.is_available() else "cpu")


def _check_architecture(folder: Path, config: dict[str, Any]) -> None:
    names = config.get("architectures") or []
    if names and not any(name.endswith(("ForCausalLM", "LMHeadModel")) for name in names):
        raise BrokenModel(folder, f"{names[0]} is not a causal language model")
    if config.get("model_type") not in transformers.CONFIG_MAPPING:
        reason = "transformers does not know its architecture, and a model's own code is never run"
        raise BrokenModel(folder, reason)


class TransformersDecoder:
    most_read_ahead = 1

    def __init__(self, folder: Path, device: torch.device) -> None:
        # Left to choose, a config could name attention kernels to fetch from the hub.
        loaded: Any = transformers.AutoModelForCausalLM.from_pretrained(
            folder,
            use_safetensors=True,
            dtype=torch.float32,
            attn_implementation="eager",
            output_loading_info=True,
            **_SAFELY,
        )
        model, report = loaded
        if report["missing_keys"]:
            raise BrokenModel(folder, f"its weights lack {min(report['missing_keys'])}")
        self._model, self._device = model.to(device).eval(), device
        takes_cache = "cache" in inspect.signature(model.forward).parameters
        self._cache_keyword = "cache" if takes_cache else "past_key_values"

    def new_cache(self, capacity: int) -> transformers.DynamicCache:
        return transformers.DynamicCache()

    def copy_cache(self, cache: Any, length: int, spare: Any) -> Any:
        return copy.deepcopy(cache)

    def read(self, cache: Any, start: int, tokens: Tokens, branches: Sequence[Tokens]) -> Floats:
        rows: dict[Tokens, Floats] = {(): self._follow(cache, start, tokens)[-1]} if tokens else {}
        for branch in sorted(branches, key=len, reverse=True):  # a pass answers a branch's beginnings too
            if branch not in rows:
                followed = self._follow(cache, start + len(tokens), branch)
                rows.update((branch[: at + 1], row) for at, row in enumerate(followed))
        return np.array([rows[branch] for branch in branches])

    @torch.no_grad()
    def _follow(self, cache: Any, start: int, tokens: Tokens) -> Floats:
        if surplus := cache.get_seq_length() - start:
            cache.crop(-surplus)
        inputs = torch.tensor([tokens], device=self._device)
        logits = self._model(inputs, use_cache=True, **{self._cache_keyword: cache}).logits[0]
        if cache.get_seq_length() != start + len(tokens):
            raise ValueError("it keeps no key-value cache")
        if logits.isnan().any():
            raise ValueError("its output is not a number")
        return logits.softmax(1).cpu().numpy()
