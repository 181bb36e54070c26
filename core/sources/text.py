"""A path or an address becomes bytes, and bytes become text."""

import os
import re
import stat
from pathlib import Path

from charset_normalizer import from_bytes

from jinlin.core.errors import InputError
from jinlin.core.sources.address import MEGABYTE, download, is_address

TEXT_LIMIT = 20 * MEGABYTE
# Added to the detector's mess score. Bytes are seldom valid UTF by chance; short GBK is often valid Big5.
_PENALTY = {"utf_8": -2e4, "utf_16": -2e4, "cp1252": -1e4, "gb18030": 0.0, "cp950": 0.4}
# Any bytes would pass for cp1252, but its accents stand among letters. Chinese makes runs, or a lone pair.
_LIKE_CHINESE = re.compile(
    rb"[\xa1-\xff](?:[\x80-\xff]{3}|\w(?:[\xa1-\xff]\S){3}"
    rb"|(?<![a-z\x80-\xff].)[\xa1-\xff](?![A-Za-z\x80-\xff]))"
)
_CONTROL_CODES = re.compile("[\x01-\x08\x0e-\x19\x1c-\x1f]")


class EmptyFile(InputError):
    """It has no bytes."""


class Unavailable(InputError):
    """It cannot be read now, and may be later, as when another program has locked it."""


class UnknownEncoding(InputError):
    """Detection found none that fits."""


def read_bytes(source: str | Path, limit: int) -> bytes:
    data = download(str(source), limit).data if is_address(source) else _read_file(source, limit)
    if not data:
        raise EmptyFile("empty_file", path=source)
    return data


def read_text(source: str | Path, encoding: str | None = None) -> str:
    return decode(read_bytes(source, TEXT_LIMIT), source, encoding)


def decode(data: bytes, name: str | Path, encoding: str | None = None) -> str:
    """Text with plain line ends and no NUL or byte-order mark. Binary and damaged data are refused."""
    try:
        text = data.decode(encoding) if encoding else _detected(data, name)
    except LookupError as error:
        raise InputError("unknown_encoding", encoding=encoding) from error
    except UnicodeError as error:
        raise InputError("wrong_encoding", path=name, encoding=encoding) from error
    text = text.removeprefix("\ufeff").replace("\0", "")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def check_encoding(name: str) -> None:
    try:
        b"\0\0\0\0".decode(name)  # valid in every encoding of text
    except (LookupError, ValueError) as error:
        raise InputError("unknown_encoding", encoding=name) from error


def _read_file(path: str | Path, limit: int) -> bytes:
    try:
        status = os.stat(path)  # noqa: PTH116 - a Path for each file of a library is slow
        if stat.S_ISDIR(status.st_mode):
            raise InputError("is_folder", path=path)
        if not stat.S_ISREG(status.st_mode):  # a pipe or a device might never end
            raise InputError("not_a_file", path=path)
        if status.st_size > limit:
            raise InputError("too_large", path=path, megabytes=limit // MEGABYTE)
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            return file.read()
    except (FileNotFoundError, NotADirectoryError, ValueError) as error:
        raise Unavailable("missing_file", path=path) from error
    except OSError as error:
        raise Unavailable("unreadable", path=path, cause=error.strerror) from error


def _detected(data: bytes, name: str | Path) -> str:
    is_western = not _LIKE_CHINESE.search(data, 0, 1_000_000)
    steps = min(2 + len(data) // 4096, 256)
    encodings = [encoding for encoding in _PENALTY if is_western or encoding != "cp1252"]
    # threshold=100 keeps files with stray NUL bytes.
    matches = from_bytes(
        data, cp_isolation=encodings, threshold=100, steps=steps, chunk_size=32, preemptive_behaviour=False
    )
    best = min(matches, key=lambda match: match.chaos * steps + _PENALTY[match.encoding], default=None)
    sample = str(best)[:2000] if best else data[:2000].decode("latin_1")
    if len(_CONTROL_CODES.findall(sample)) > max(len(sample) / 50, 1):
        raise InputError("binary_file", path=name)
    if best is None:
        raise UnknownEncoding("damaged_text", path=name)
    return str(best)
