"""Fails unless an installed copy opens its window and learns its sample, from its own resources.

Usage: check_installed.py FOLDER, where the folder is to hold those resources.
"""

import sys

from predictive_editor import Predictor
from predictive_editor.bundled import GUIDE, RESOURCES, SAMPLE
from predictive_editor.ui.launch import show_window

assert RESOURCES.is_relative_to(sys.argv[1]), RESOURCES
assert GUIDE.is_relative_to(sys.argv[1]) and GUIDE.is_file(), GUIDE
assert Predictor.from_documents([SAMPLE]).suggest("said the Mock ")[0].word == "Turtle"
window = show_window([])
assert not window.windowIcon().pixmap(32).isNull()
assert window.close()
