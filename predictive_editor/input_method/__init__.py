"""Suggestions in every program on Linux: an engine of the IBus input method framework."""
