"""A path or an address becomes bytes, and bytes become text."""

import os
import re
import stat
from pathlib import Path

from charset_normalizer import from_bytes

from jinlin.core.errors import InputError
from jinlin.core.sources.address import MEGABYTE, download, is_address

TEXT_LIMIT = 20 * MEGABYTE
# The first that reads plausibly wins. GBK is often valid Big5 too, and is the commoner.
_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp950", "cp1252"]
_CONTROL_CODES = re.compile("[\x01-\x08\x0e-\x19\x1c-\x1f]")


def read_bytes(source: str | Path, limit: int) -> bytes:
    data = download(str(source), limit).data if is_address(source) else _read_file(source, limit)
    if not data:
        raise InputError("empty_file", path=source)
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
        raise InputError("missing_file", path=path) from error
    except OSError as error:
        raise InputError("unreadable", path=path, cause=error.strerror) from error


def _detected(data: bytes, name: str | Path) -> str:
    # threshold=100 keeps files with stray NUL bytes. The chaos score is not used, so its sample is tiny.
    matches = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=100, steps=1, chunk_size=16, preemptive_behaviour=False
    )
    valid = sorted(matches, key=lambda match: _ENCODINGS.index(match.encoding))
    text = next((str(match) for match in valid if _is_plausible(str(match)[:2000], match.encoding)), None)
    sample = data[:2000].decode("latin_1") if text is None else text[:2000]
    if len(_CONTROL_CODES.findall(sample)) > max(len(sample) / 50, 1):
        raise InputError("binary_file", path=name)
    if text is None:
        raise InputError("damaged_text", path=name)
    return text


def _is_plausible(sample: str, encoding: str) -> bool:
    """Nearly any bytes are valid in the older encodings, so validity alone would let damage through."""
    if encoding.startswith("utf"):
        return True
    foreign = len(sample) - len(sample.encode("ascii", "ignore"))
    if encoding == "cp1252":
        return foreign <= len(sample) / 4 and not re.search("[^\0-\x7f]{4}", sample)

    def is_everyday(script: str) -> bool:
        plain = sample.replace("—", "-").replace("·", "-")  # GB2312 has these under other code points
        return len(sample) - len(plain.encode(script, "ignore").decode(script)) <= foreign / 10

    if encoding == "gb18030" and is_everyday("gb2312"):
        return True
    # Chinese comes in runs. A lone character among letters is cp1252's ’s or é, misread.
    return sample.encode("ascii", "replace").count(b"??") > foreign / 4 and is_everyday("big5")
