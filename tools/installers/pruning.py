"""Removes from a bundle what the editor never loads."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from tools.installers.bundle import Bundle

# Ours, those that pyqtgraph imports, and those that these import in turn
QT_MODULES = (
    "QtCore", "QtGui", "QtWidgets", "QtPrintSupport", "QtNetwork",
    "QtOpenGL", "QtOpenGLWidgets", "QtSvg", "QtTest",
)  # fmt: skip
_QT_PLUGINS = (
    "iconengines", "imageformats", "platforminputcontexts", "platforms", "platformthemes", "printsupport",
    "styles", "tls", "wayland-decoration-client", "wayland-graphics-integration-client",
    "wayland-shell-integration", "xcbglintegrations",
)  # fmt: skip
# For devices without a desktop, or for parts of Qt that PySide6-Essentials lacks
_UNUSED_PLUGINS = (
    "qeglfs", "qlinuxfb", "qminimalegl", "qvkkhrdisplay", "qvnc", "qdirect2d", "-server", "ivi-shell",
    "qt-shell", "qpdf", "virtualkeyboard",
)  # fmt: skip
_STANDARD_LIBRARY = (
    "config-*", "curses", "distutils", "ensurepip", "idlelib", "lib2to3", "msilib", "pydoc_data", "test",
    "tkinter", "turtle*", "venv", "**/__pycache__",
)  # fmt: skip
_EXTENSIONS = (
    "_crypt", "_ctypes_test", "_curses", "_msi", "_test", "_tkinter", "_xx", "nis", "readline", "xx",
)  # fmt: skip
_PACKAGES = (
    "bin",  # launchers, which name the build's Python
    "hf_xet*",  # the catalogue's networks come by plain HTTP
    "numpy/**/tests", "numpy/_core/include", "numpy/distutils", "numpy/f2py",
    "onnx/backend/test", "onnx/test",
    "onnxruntime/quantization", "onnxruntime/tools", "onnxruntime/transformers",
    "onnxruntime/capi/libonnxruntime.so*", "onnxruntime/capi/onnxruntime.dll",  # its extension has a copy
    "pyqtgraph/examples",
    "wordfreq/data/jieba_*",
    "shiboken6/include", "shiboken6/lib",
    "*.dist-info/direct_url.json", "*.dist-info/uv_*.json",  # they name the wheel's folder
)  # fmt: skip
_FOR_COMPILERS = {".a", ".c", ".cc", ".cpp", ".h", ".hpp", ".lib", ".pdb", ".pxd", ".pxi", ".pyi", ".pyx"}


def remove(folder: Path, patterns: Iterable[str]) -> None:
    for pattern in patterns:
        for path in sorted(folder.glob(pattern), reverse=True):
            _delete(path)


def keep_only(folder: Path, patterns: Iterable[str]) -> None:
    kept = {path for pattern in patterns for path in folder.glob(pattern)}
    for path in set(folder.iterdir()) - kept:
        _delete(path)


def _delete(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink()


def prune_python(bundle: Bundle, extensions: Path) -> None:
    """Call it before the wheels are installed: it removes conda's own packages, such as pip."""
    remove(bundle.packages, ["*"])
    remove(bundle.standard_library, _STANDARD_LIBRARY)
    remove(extensions, [f"{start}*" for start in _EXTENSIONS])


def prune_packages(bundle: Bundle, qt: Path) -> None:
    """`qt` is the folder with Qt's plugins. Qt's libraries are left for `remove_unneeded`."""
    remove(bundle.packages, _PACKAGES)
    modules = [f"{module}.*" for module in QT_MODULES]
    keep_only(
        bundle.packages / "PySide6", [*modules, "*.py", "*.dll", "lib*.so*", "Qt", "plugins", "support"]
    )
    keep_only(qt / "plugins", _QT_PLUGINS)
    remove(qt / "plugins", [f"*/*{name}*" for name in _UNUSED_PLUGINS])
    for path in list(bundle.root.rglob("*")):
        if path.suffix in _FOR_COMPILERS and path.is_file():
            path.unlink()
