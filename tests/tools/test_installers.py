"""The parts of the installers' builder that need no outside program. CI builds and tries the installers."""

import ast
import io
import json
import os
import subprocess
import sys
import zipfile
from importlib.metadata import Distribution
from pathlib import Path

import pytest

import predictive_editor
from tools.installers import deb, licences, windows
from tools.installers.__main__ import check_size, main
from tools.installers.binaries import Needs, needed_by, parse_needs
from tools.installers.bundle import Bundle, files_in, refuse_traces
from tools.installers.nsis.user_path import changed
from tools.installers.programs import BuildError
from tools.installers.pruning import QT_MODULES, prune_packages


def make(folder, *names, text=""):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def test_missing_programs_are_named_in_one_line(monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "argv", ["installers", "windows", str(tmp_path / "out")])
    assert main() == 1
    [line] = capsys.readouterr().err.splitlines()
    assert "micromamba" in line
    assert "makensis (apt install nsis)" in line
    assert not (tmp_path / "out").exists()


def test_a_megabyte_is_a_million_bytes():
    check_size(200_000_000, deb.MOST_MEGABYTES)
    with pytest.raises(BuildError, match="at most 150 MB"):
        check_size(150_000_001, windows.MOST_MEGABYTES)


def test_needs_are_read_from_the_headers_of_either_system():
    elf = "  NEEDED  libGL.so.1\n  SONAME  libme.so\n 0x1 0x00 02 GLIBC_2.34\n 0x2 0x00 03 GLIBC_2.4\n"
    assert parse_needs(elf) == Needs(frozenset({"libgl.so.1"}), (2, 34))
    assert parse_needs("\tDLL Name: Qt6Core.dll\n") == Needs(frozenset({"qt6core.dll"}))


def test_a_library_is_needed_through_others_and_in_a_circle():
    wants = {"app": {"gui", "libc"}, "gui": {"core"}, "core": {"gui"}, "qml": {"core"}}
    libraries = {name: Path(name) for name in ("gui", "core", "qml")}
    found = needed_by([Path("app")], libraries, lambda path: Needs(frozenset(wants[path.name])))
    assert found == {Path("gui"), Path("core")}


def test_libraries_become_the_packages_of_old_and_new_systems():
    libraries = ["libm.so.6", "libx11-xcb.so.1", "libdbus-1.so.3", "libglib-2.0.so.0", "libgio-2.0.so.0"]
    expected = "libc6 (>= 2.34), libdbus-1-3, libglib2.0-0t64 | libglib2.0-0, libx11-xcb1"
    assert deb.dependencies(libraries, (2, 34)) == expected
    with pytest.raises(BuildError, match=r"glibc 2\.38"):
        deb.dependencies(libraries, (2, 38))


def test_every_qt_module_that_the_editor_imports_is_kept():
    sources = Path(predictive_editor.__file__).parent.glob("ui/**/*.py")
    nodes = [node for source in sources for node in ast.walk(ast.parse(source.read_bytes()))]
    modules = {node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)}
    imported = {module.split(".")[1] for module in modules if module.startswith("PySide6.")}
    assert {"QtWidgets"} <= imported <= set(QT_MODULES)


def test_pruning_keeps_what_a_desktop_loads(tmp_path):
    bundle = Bundle(tmp_path, tmp_path / "Lib")
    kept = [
        "PySide6/QtSvg.pyd",
        "PySide6/plugins/platforms/qwindows.dll",
        "wordfreq/data/small_is.msgpack.gz",
    ]
    spare = ["PySide6/QtQml.pyd", "PySide6/QtSvg.pyi", "PySide6/plugins/platforms/qvnc.dll", "bin/tqdm"]
    make(bundle.packages, *kept, *spare)
    prune_packages(bundle, bundle.packages / "PySide6")
    assert set(files_in(tmp_path)) == {bundle.packages / name for name in kept}


def test_a_path_of_the_build_machine_is_refused(tmp_path):
    make(tmp_path, "tree/launcher", text=f"#!{tmp_path / 'python'}")
    refuse_traces(tmp_path / "tree", [tmp_path / "other"])
    with pytest.raises(BuildError, match="launcher names"):
        refuse_traces(tmp_path / "tree", [tmp_path])


def test_licences_are_those_of_what_is_left(tmp_path):
    for name, file in (("zlib", "Library/bin/zlib.dll"), ("tk", "Library/bin/tk.dll")):
        make(tmp_path / name, "info/licenses/COPYING", text=f"{name}'s terms")
        record = {"name": name, "version": "1", "license": "Zlib", "files": [file]}
        record["extracted_package_dir"] = str(tmp_path / name)
        make(tmp_path / "records", f"{name}.json", text=json.dumps(record))
    make(tmp_path / "root", "zlib.dll", "tea/LICENSE", "tea/licence.py")
    info = tmp_path / "root" / "tea-2.dist-info"
    make(info, "METADATA", text="Name: tea\nVersion: 2\nLicense-Expression: MIT\n")
    make(info, "RECORD", text="tea/LICENSE,,\ntea/licence.py,,\n")
    parts = [
        *licences.conda_parts(tmp_path / "records", info.parent),
        licences.wheel_part(Distribution.at(info)),
    ]
    licences.write_licences(parts, out := tmp_path / "out")
    assert set(files_in(out)) == {out / "README.txt", out / "tea/tea/LICENSE", out / "zlib/COPYING"}
    assert (out / "README.txt").read_text().endswith("tea 2: MIT\nzlib 1: Zlib\n")


def test_a_part_without_a_licence_text_is_refused(tmp_path):
    with pytest.raises(BuildError, match="for tea"):
        licences.write_licences([licences.Part("tea", "2", "MIT", {})], tmp_path)


def test_the_uninstaller_deletes_by_name_and_only_empty_folders():
    lines = list(windows.file_macros([Path("a/b/one.py"), Path("a/two.py")]))
    assert lines[lines.index("!macro DeleteFiles") + 1 : -1] == [
        r'Delete "$INSTDIR\a\b\one.py"',
        r'Delete "$INSTDIR\a\two.py"',
        r'RMDir "$INSTDIR\a\b"',
        r'RMDir "$INSTDIR\a"',
    ]


def test_the_uninstaller_names_each_dictionary_that_it_deletes():
    assert r'Delete "${folder}\ca.dic"' in windows.file_macros([])


@pytest.fixture
def postrm(tmp_path):
    """Runs the package's script on a system whose one user has their home in `tmp_path`."""
    if sys.platform != "linux":
        pytest.skip("the script is for Debian")
    stand_ins = {"getent": f"echo 'ann:x:1:1::{tmp_path}:/bin/sh'", "setpriv": 'shift 5; exec "$@"'}
    for name, body in stand_ins.items():
        make(tmp_path / "bin", name, text=f"#!/bin/sh\n{body}\n")
        (tmp_path / "bin" / name).chmod(0o755)
    variables = {"PATH": f"{tmp_path / 'bin'}:{os.environ['PATH']}"}
    script = ["/bin/sh", "-c", deb.removal_script(), "postrm"]
    return lambda action: subprocess.run([*script, action], env=variables, check=True)


CACHED = [
    "networks/a/model.onnx",
    "general-4-is.arrays",
    "dictionaries/ca.dic",
    "dictionaries/.ca.aff.1.partial",
]


def test_removing_the_package_clears_the_cache_and_upgrading_does_not(postrm, tmp_path):
    make(cache := tmp_path / ".cache/predictive-editor", *CACHED)
    postrm("upgrade")
    assert len(files_in(cache)) == len(CACHED)
    postrm("remove")
    assert not cache.exists()


def test_removing_the_package_keeps_what_the_user_put_in_the_cache_folder(postrm, tmp_path):
    own = ["dictionaries/fi_FI.dic", "profile/library.json", "settings.json"]
    make(cache := tmp_path / ".cache/predictive-editor", *CACHED, *own)
    postrm("purge")
    assert set(files_in(cache)) == {cache / name for name in own}


@pytest.mark.parametrize("link", [".", "networks", "dictionaries"])
def test_removing_the_package_follows_no_link(postrm, tmp_path, link):
    make(tmp_path / "elsewhere", *CACHED, "ca.dic")
    (place := tmp_path / ".cache/predictive-editor" / link).parent.mkdir(parents=True)
    place.symlink_to(tmp_path / "elsewhere")
    postrm("remove")
    assert len(files_in(tmp_path / "elsewhere")) == len(CACHED) + 1


def test_the_command_finds_its_python_wherever_it_is_installed():
    command = windows.launcher(b"MZ")
    assert command.startswith(rb"MZ#!<launcher_dir>\..\python\python.exe")
    assert b"predictive_editor" in zipfile.ZipFile(io.BytesIO(command)).read("__main__.py")


@pytest.mark.parametrize("path", ["", r"C:\a", r"%HOME%\bin;;C:\b;", ";".join([r"C:\long"] * 500)], ids=len)
def test_the_users_path_comes_back_as_it_was(path):
    added = changed(path, r"C:\Editor", is_wanted=True)
    assert added.split(";")[-1] == r"C:\Editor"
    assert changed(added, r"C:\Editor", is_wanted=True) == added
    assert changed(added, r"c:\editor", is_wanted=False) == path
