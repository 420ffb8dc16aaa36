"""The English network alone, and the window with it on at five keys a second. It needs a display.

`network_cost.py` and `keeping_up.py` measure the multilingual one, whose cost depends on the language.
"""

import re
import time
from contextlib import closing
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.speed.measuring import Row, probe
from predictive_editor import Predictor
from predictive_editor.lab.typist import Tally, type_text
from predictive_editor.network import PretrainedNetwork, download
from predictive_editor.network.catalogue import ENGLISH

CHARACTERS = 2_000
WORDS_READ, WORDS_TIMED = 1_200, 100


def network_rows(model, text):
    """Each step reads one word more. A second text fills the other key-value cache before memory is read."""
    download(model.name)
    heads = [text[: space.end()] for space in re.finditer(r" (?=\w)", text)][WORDS_READ:][: WORDS_TIMED + 1]
    with closing(PretrainedNetwork(model.name)) as network:
        network.predict(heads[0])
        times = []
        for head in heads[1:]:
            began = time.perf_counter()
            network.predict(head)
            times.append(1000 * (time.perf_counter() - began))
        network.predict(heads[-1][100:])
        status = Path(f"/proc/{network.worker.process.pid}/status").read_text("utf-8")
    yield Row(f"{model.title}: the next word, median", "ms", median(times))
    yield Row("… peak memory of its process", "MB", int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6)


def rows(material):
    yield from network_rows(ENGLISH, "\n\n".join(material.prose("test")))
    profile = material.profile(material.writer.name, material.writer / "train")
    path = material.folder / "typed.txt"
    path.write_text(text := "\n\n".join(material.prose("test"))[:CHARACTERS], "utf-8")
    on, off = (probe("ideal_typing", path, network, profile=profile) for network in ("on", "off"))
    work = "Key to painted rows with the network on, 99th percentile"
    yield Row(work, "ms", np.percentile(on["keys"], 99), "off", np.percentile(off["keys"], 99))
    yield Row("… median", "ms", median(on["keys"]), "off", median(off["keys"]))

    patient, tally = Predictor.from_documents([material.writer / "train"], neural=True), Tally()
    type_text(text, lambda before: [row.word for row in patient.suggest(before)], tally)
    gains = (100 * (saved - off["saved"]) / tally.keys for saved in (on["saved"], tally.saved))
    yield Row(
        "Keys that it saves at five keys a second", "points", next(gains), "waiting for it", next(gains)
    )
