"""Models outside the catalogue, which run on torch."""

import json
import os
import sys

import numpy as np
import pytest
from safetensors.numpy import save_file

from predictive_editor import Predictor
from predictive_editor.cli.main import main
from predictive_editor.network import NetworkError
from predictive_editor.network.extra import MissingExtra


def test_without_the_extra_the_install_command_is_given(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(MissingExtra, match=r"pip install .*\[neural\]"):
        Predictor.from_documents([], neural="distilbert/distilgpt2")


def test_an_editor_from_an_installer_never_names_pip(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.setattr("predictive_editor.network.extra.IS_FROM_INSTALLER", True)
    with pytest.raises(MissingExtra, match="needs PyTorch, which the installer leaves out") as raised:
        Predictor.from_documents([], neural="distilbert/distilgpt2")
    assert "pip" not in str(raised.value)


def test_an_editor_from_an_installer_downloads_no_model_that_it_cannot_run(monkeypatch, capsys):
    fetched = []
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.setattr("predictive_editor.cli.network.download", lambda name, _: fetched.append(name))
    for module in ("network.extra", "cli.network"):
        monkeypatch.setattr(f"predictive_editor.{module}.IS_FROM_INSTALLER", True)
    assert main(["network", "download", "en", "distilbert/distilgpt2"]) == 1
    assert "needs PyTorch" in capsys.readouterr().err and not fetched
    assert main(["network", "download", "en"]) == 0 and fetched


@pytest.mark.skipif(not os.environ.get("PREDICTIVE_EDITOR_TEST_DOWNLOAD"), reason="it downloads a model")
@pytest.mark.filterwarnings("error:going on without the network")
def test_a_model_that_is_no_llama_rescores_whole_words(extra, first_day):
    neural = Predictor.from_documents([], neural="distilbert/distilgpt2")
    before = "She went to the kitchen to wash the pots, pans and other ut"
    assert neural.suggest(before)[0].word == "utensils" != first_day.suggest(before)[0].word
    assert neural.suggest("我们明天") == first_day.suggest("我们明天")  # which its tokens do not suit


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "no config.json"),
        ({"config.json": "{}", "pytorch_model.bin": "pickle"}, "no safetensors"),
        ({"config.json": "{}", "model.safetensors": "junk", "tokenizer.json": "{}"}, "damaged"),
    ],
)
def test_a_broken_folder_is_named_with_its_fault(extra, write, tmp_path, files, cause):
    for name, content in files.items():
        write(name, content)
    with pytest.raises(NetworkError, match=cause):
        Predictor.from_documents([], neural=str(tmp_path))


def test_a_models_own_code_is_never_run(extra, write, tmp_path):
    write("config.json", json.dumps({"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}))
    write("own.py", f"open({str(tmp_path / 'ran')!r}, 'w')")
    write("tokenizer.json", "{}")
    save_file({"weight": np.zeros(1, np.float32)}, tmp_path / "model.safetensors")
    with pytest.raises(NetworkError, match="never run"):
        Predictor.from_documents([], neural=str(tmp_path))
    assert not (tmp_path / "ran").exists()
