"""Whether the networks' libraries are there, and how to get the optional ones. Asking imports none."""

import sys
from importlib.util import find_spec

from predictive_editor.bundled import IS_FROM_INSTALLER
from predictive_editor.errors import UserError
from predictive_editor.network.files import NetworkError

_PACKAGES = ("torch", "transformers")
# On Linux the default build of torch brings several gigabytes of GPU libraries.
_PIP = f'"{sys.executable}" -m pip' if " " in sys.executable else f"{sys.executable} -m pip"
_CPU_ONLY = f"{_PIP} install torch --index-url https://download.pytorch.org/whl/cpu"
_EXTRA = f'{_PIP} install "predictive-editor[neural]"'
UNAVAILABLE = "the neural network is not available on this system"
NO_RUNTIME = f"{UNAVAILABLE}, as it has no onnxruntime"
LEFT_OUT = "needs PyTorch, which the installer leaves out. The built-in pretrained networks work without it"


class MissingExtra(UserError):
    def __init__(self) -> None:
        cpu_only = f" (on Linux without a GPU, first: {_CPU_ONLY})" if sys.platform == "linux" else ""
        remedy = f"neural networks need an extra that is not installed. Run: {_EXTRA}{cpu_only}"
        super().__init__(f"this network {LEFT_OUT}" if IS_FROM_INSTALLER else remedy)


def is_installed() -> bool:
    try:
        return all(map(find_spec, _PACKAGES))
    except ImportError:
        return False


def has_runtime() -> bool:
    """Whether the catalogue's networks can run. Some systems have no build of onnxruntime."""
    try:
        return find_spec("onnxruntime") is not None
    except ImportError:
        return False


def require_runtime() -> None:
    if not has_runtime():
        raise NetworkError(NO_RUNTIME)


def require_extra() -> None:
    if not is_installed():
        raise MissingExtra


def install_commands() -> list[str]:
    """To be run in order. On Linux they install torch without GPU support."""
    return [_CPU_ONLY, _EXTRA] if sys.platform == "linux" else [_EXTRA]
