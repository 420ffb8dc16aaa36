"""Builds an installer that holds the editor, its dependencies and a Python."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from tools.installers import deb, windows
from tools.installers.bundle import Workshop
from tools.installers.programs import BuildError, require

KINDS = {"deb": deb, "windows": windows}


def check_size(size: int, most_megabytes: int) -> None:
    if size > most_megabytes * 10**6:
        raise BuildError(f"the installer has {size:,} bytes, and may have at most {most_megabytes} MB")


def build(kind_name: str, out: Path, wheel: Path | None, is_quick: bool) -> Path:
    kind = KINDS[kind_name]
    require(["micromamba", "objdump", *kind.PROGRAMS])
    if wheel and not wheel.is_file():
        raise BuildError(f"there is no wheel at {wheel}")
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="installer-") as folder:
        print("Fetching Python", flush=True)
        workshop = Workshop(Path(folder))
        workshop.equip()
        if not wheel:
            print("Building the wheel", flush=True)
            wheel = workshop.build_wheel()
        print("Gathering the files", flush=True)
        bundle = kind.gather(workshop, wheel.resolve())
        print("Packing", flush=True)
        installer = kind.pack(workshop, bundle, is_quick)
        if not is_quick:
            check_size(installer.stat().st_size, kind.MOST_MEGABYTES)
        return Path(shutil.move(installer, out / installer.name))


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.installers", description=__doc__)
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("out", type=Path, metavar="OUT_FOLDER")
    parser.add_argument("--wheel", type=Path, help="the editor's wheel (default: build it from this clone)")
    parser.add_argument("--quick", action="store_true", help="compress lightly, with no limit on the size")
    arguments = parser.parse_args()
    try:
        installer = build(arguments.kind, arguments.out, arguments.wheel, arguments.quick)
    except (BuildError, OSError) as error:
        print(f"installers: {error}", file=sys.stderr)
        return 1
    print(f"Wrote {installer} ({installer.stat().st_size / 10**6:.1f} MB)")
    return 0


if __name__ == "__main__":
    sys.exit(main())
