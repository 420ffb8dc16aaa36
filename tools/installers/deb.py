"""The package for Debian and Ubuntu."""

import shlex
from collections.abc import Iterable
from pathlib import Path

from tools.installers import licences
from tools.installers.binaries import binaries_in, needed_from_outside, needs, remove_unneeded
from tools.installers.bundle import (
    PYTHON,
    Bundle,
    Workshop,
    downloadable_dictionaries,
    fetch_python,
    files_in,
    refuse_traces,
)
from tools.installers.programs import BuildError, run
from tools.installers.pruning import keep_only, prune_packages, prune_python, remove

PROGRAMS = ("dpkg-deb", "strip")
MOST_MEGABYTES = 200

_NAME = "predictive-editor"
_PREFIX = f"usr/lib/{_NAME}"
_TEMPLATES = Path(__file__).with_name("debian")
_OLDEST_GLIBC = (2, 35)  # Ubuntu 22.04's
# The bundle's own Python runs it, so that the component has the wheel's version.
_PRINT_COMPONENT = (
    "import sys; from predictive_editor.input_method.component import component_xml; "
    "print(component_xml(sys.argv[1:]), end='')"
)
_OPTIONAL = "libqgtk3.so"  # Qt loads it only on a desktop that has GTK
_IN_GLIBC = {
    "ld-linux-x86-64",
    "libc",
    "libdl",
    "libm",
    "libmvec",
    "libpthread",
    "libresolv",
    "librt",
    "libutil",
}
# The packages that are not named after their library. Debian 13 and Ubuntu 24.04 have the t64 names.
_GLIB = "libglib2.0-0t64 | libglib2.0-0"
_PACKAGES = {
    "libbrotlicommon.so.1": "libbrotli1",
    "libbrotlidec.so.1": "libbrotli1",
    "libcups.so.2": "libcups2t64 | libcups2",
    "libgcc_s.so.1": "libgcc-s1",
    "libgio-2.0.so.0": _GLIB,
    "libglib-2.0.so.0": _GLIB,
    "libgobject-2.0.so.0": _GLIB,
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
    "libgthread-2.0.so.0": _GLIB,
    "libz.so.1": "zlib1g",
}


def package_of(library: str) -> str:
    """By Debian Policy, section 8.1: the library's name, then the version in its soname."""
    name, _, version = library.partition(".so.")
    return _PACKAGES.get(library) or f"{name}{'-' * name[-1].isdigit()}{version}"


def dependencies(libraries: Iterable[str], glibc: tuple[int, ...]) -> str:
    version = ".".join(map(str, glibc))
    if glibc > _OLDEST_GLIBC:
        raise BuildError(f"a binary needs glibc {version}, which Ubuntu 22.04 lacks")
    packages = {package_of(name) for name in libraries if name.partition(".so")[0] not in _IN_GLIBC}
    return ", ".join([f"libc6 (>= {version})", *sorted(packages)])


def removal_script() -> str:
    template = (_TEMPLATES / "postrm").read_text("utf-8")
    return template.format(dictionaries=shlex.join(downloadable_dictionaries()))


def gather(workshop: Workshop, wheel: Path) -> Bundle:
    tree = workshop.folder / "tree"
    root = tree / _PREFIX
    bundle = Bundle(root, root / "lib" / f"python{PYTHON}")
    python, extensions = root / "bin" / f"python{PYTHON}", bundle.standard_library / "lib-dynload"
    qt = bundle.packages / "PySide6" / "Qt"

    fetch_python(root, "--relocate-prefix", f"/{_PREFIX}")
    records = (root / "conda-meta").rename(workshop.folder / "conda-meta")
    keep_only(root, ["bin", "lib"])
    keep_only(root / "bin", [python.name])
    keep_only(root / "lib", [bundle.standard_library.name, "*.so*"])
    remove(root / "lib", ["libgcc_s.*", "libstdc++.*"])  # the system's graphics drivers need their own
    prune_python(bundle, extensions)
    remove_unneeded(root, ["lib/*.so*"], [python])
    run("strip", python, *extensions.iterdir())

    workshop.install(bundle, wheel, "x86_64-manylinux_{}_{}".format(*_OLDEST_GLIBC))
    prune_packages(bundle, qt)
    keep_only(qt, ["lib", "plugins"])
    remove_unneeded(qt.parent, ["lib*.so*", "Qt/lib/*.so*"])
    bundle.isolate(python.with_name(f"{python.name}._pth"), extensions)
    workshop.compile(bundle)

    documents = tree / "usr/share/doc" / _NAME
    # Outside /usr/share/doc, which small systems leave out.
    licences.write_licences(licences.parts_of(bundle, records), root / "licences")
    _write(documents / "copyright", (_TEMPLATES / "copyright").read_text("utf-8"))
    _add_to_desktop(tree, bundle, python)
    _describe(tree, bundle, python)
    programs = {python, tree / "usr/bin" / _NAME, tree / "DEBIAN/postrm"}
    for path in [tree, *tree.rglob("*")]:
        path.chmod(0o755 if path.is_dir() or path in programs else 0o644)
    refuse_traces(tree, [workshop.folder, wheel])
    return bundle


def pack(workshop: Workshop, bundle: Bundle, is_quick: bool) -> Path:
    package = workshop.folder / f"{_NAME}_{bundle.editor.version}_amd64.deb"
    compression = ["-Zzstd", "-z1"] if is_quick else ["-Zxz", "-z6"]
    run("dpkg-deb", *compression, "--root-owner-group", "--build", workshop.folder / "tree", package)
    return package


def _add_to_desktop(tree: Path, bundle: Bundle, python: Path) -> None:
    command = f'#!/bin/sh\nexec /{python.relative_to(tree)} -I -m predictive_editor "$@"\n'
    _write(tree / "usr/bin" / _NAME, command)
    for folder, suffix in (("applications", "desktop"), ("icons/hicolor/scalable/apps", "svg")):
        source = bundle.resources / f"{_NAME}.{suffix}"
        _write(tree / "usr/share" / folder / source.name, source.read_text("utf-8"))
    component = run(python, "-I", "-c", _PRINT_COMPONENT, f"/usr/bin/{_NAME}", "input-method")
    _write(tree / "usr/share/ibus/component" / f"{_NAME}.xml", component)


def _describe(tree: Path, bundle: Bundle, python: Path) -> None:
    of_wheels = {binary for binary in binaries_in(bundle.packages) if binary.name != _OPTIONAL}
    of_python = {python, *binaries_in(bundle.root)} - set(binaries_in(bundle.packages))
    from_system = needed_from_outside(of_python) | needed_from_outside(of_wheels)
    control = (
        (_TEMPLATES / "control")
        .read_text("utf-8")
        .format(
            version=bundle.editor.version,
            kibibytes=sum(-(-file.stat().st_size // 1024) for file in files_in(tree)),
            libraries=dependencies(from_system, max(needs(each).glibc for each in of_python | of_wheels)),
        )
    )
    _write(tree / "DEBIAN/control", control)
    _write(tree / "DEBIAN/postrm", removal_script())


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
