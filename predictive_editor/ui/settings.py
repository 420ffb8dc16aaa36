"""Choices that apply at once and persist. Each feature declares its own as `Setting` constants."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from predictive_editor.storage.records import read_or_set_aside, read_record, update_record
from predictive_editor.storage.settings import Setting

T = TypeVar("T")


__all__ = ["Setting", "Settings"]


class Settings(QObject):
    changed = Signal(str)
    not_stored = Signal(str)

    def __init__(self, path: Path, parent: QObject | None = None) -> None:
        """What `watch` is given lives as long as the `parent` does, and for ever without one."""
        super().__init__(parent)
        self._path = path
        self.values = read_record(path)
        self._stored = dict(self.values)  # as the file was last read or written

    def get(self, setting: Setting[T]) -> T:
        return setting.of(self.values)

    def set(self, setting: Setting[T], value: T) -> None:
        if value == self.get(setting):
            return
        self.values[setting.key] = value
        self.changed.emit(setting.key)
        try:
            update_record(self._path, {setting.key: value})
            self._stored[setting.key] = value
        except OSError as error:
            self.not_stored.emit(f"Your settings could not be stored: {error.strerror}.")

    def follow(self, *only: Setting[Any]) -> None:
        """Takes up what another process has stored since, of these settings or else of all."""
        try:
            stored = read_or_set_aside(self._path)
        except OSError:  # on Windows, while another process replaces it
            return
        for key in [setting.key for setting in only] or stored.keys() | self._stored.keys():
            if stored.get(key) == self._stored.get(key):
                continue
            is_news = stored.get(key) != self.values.get(key)
            for values in (self._stored, self.values):
                if key in stored:
                    values[key] = stored[key]
                else:
                    values.pop(key, None)
            if is_news:
                self.changed.emit(key)

    def reset(self) -> None:
        """Back to the defaults, once the file is gone."""
        keys, self.values, self._stored = list(self.values), {}, {}
        for key in keys:
            self.changed.emit(key)

    def watch(self, setting: Setting[T], apply: Callable[[T], object]) -> None:
        """Call `apply` with the value now, and whenever it changes."""
        apply(self.get(setting))
        self.changed.connect(lambda key: apply(self.get(setting)) if key == setting.key else None)
