import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.lsp.client import COMMAND

DOCS = Path(__file__).parents[2] / "docs" / "other-programs.md"


@pytest.fixture
def nvim():
    if not (program := shutil.which("nvim")):
        pytest.skip("Neovim is not installed")
    is_older = [program, "--clean", "--headless", "+execute has('nvim-0.12') ? 'quit' : 'cquit'"]
    if subprocess.run(is_older, check=False).returncode:
        pytest.skip("Neovim is older than 0.12")
    return program


def test_neovim_with_the_documented_lines(nvim, library, write, tmp_path, monkeypatch):
    """It takes a word, a correction and a phrase, and fixes a misspelling."""
    (lines,) = re.findall(r"```lua\n(.*?)```", DOCS.read_text(encoding="utf-8"), re.DOTALL)
    command = ", ".join(f"[[{word}]]" for word in COMMAND)
    settings = write("init.lua", lines.replace("'predictive-editor', 'lsp'", command))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    script = [nvim, "--clean", "-l", Path(__file__).with_name("typing.lua"), settings]
    done = subprocess.run(
        script, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=300, check=False
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == [
        "🎉 Send the revised draft. We received it. If anything is unclear, please call our office. "
        "It is because of you."
    ]
