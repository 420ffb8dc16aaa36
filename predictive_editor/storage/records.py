"""Records: the versioned JSON objects that the profile's files hold or begin with."""

import json
from contextlib import suppress
from pathlib import Path
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from predictive_editor.errors import UserError
from predictive_editor.storage.atomic import replacing

T = TypeVar("T")

FORMAT = 1


class NewerProfile(UserError):
    """A file is in a later format than this release reads."""


def parse_record(data: bytes, path: Path) -> dict[str, Any]:
    """The fields, without the format's number. Raises ValueError if the record is damaged."""
    try:
        fields: dict[str, Any] = json.loads(data)
        if (found := fields.pop("format" if "format" in fields else "version")) > FORMAT:
            raise NewerProfile(
                f"{path} was written by a newer version (format {found}; this one reads {FORMAT}) and is "
                "left untouched: upgrade, or set PREDICTIVE_EDITOR_HOME to another folder"
            )
    except (LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError("it is not a record") from error
    return fields


def as_dataclass(kind: type[T], fields: dict[str, Any]) -> T:
    """Builds `kind` from a record. Raises ValueError if a field is missing or has another type."""
    hints = get_type_hints(kind)
    if not all(name in fields and _has_type(fields[name], hint) for name, hint in hints.items()):
        raise ValueError("a field is missing, or has the wrong type")
    return kind(**{name: fields[name] for name in hints})


def _has_type(value: object, hint: Any) -> bool:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is UnionType:
        return any(_has_type(value, part) for part in parts)
    if origin is list:
        return isinstance(value, list) and all(_has_type(item, parts[0]) for item in value)
    if origin is dict:
        return isinstance(value, dict) and all(_has_type(item, parts[1]) for item in value.values())
    return type(value) is hint


def read_record(path: Path) -> dict[str, Any]:
    """The fields of a file that holds one record. A missing, unreadable or damaged file has none."""
    with suppress(OSError):
        return read_or_set_aside(path)
    return {}


def update_record(path: Path, fields: dict[str, Any]) -> None:
    """Changes some fields, and keeps what another window has written to the others."""
    write_record(path, read_or_set_aside(path) | fields)


def read_or_set_aside(path: Path) -> dict[str, Any]:
    """As `read_record`, but raises OSError for a file that is there and cannot be read."""
    try:
        return parse_record(path.read_bytes(), path)
    except FileNotFoundError:
        return {}
    except ValueError:
        path.replace(path.with_suffix(".damaged"))
        return {}


def write_record(path: Path, fields: dict[str, Any], version_field: str = "version") -> None:
    with replacing(path) as file:
        # A file name's undecodable bytes are lone surrogates, which come out as JSON's own escapes.
        text = json.dumps({version_field: FORMAT, **fields}, ensure_ascii=False, indent=1)
        file.write(text.encode("utf-8", "backslashreplace"))
