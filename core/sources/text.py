"""A path or an address becomes bytes, and bytes become text."""

import re
import stat
from pathlib import Path

from charset_normalizer import from_bytes

from jinlin.core.errors import InputError
from jinlin.core.sources.address import MEGABYTE, download, is_address

TEXT_LIMIT = 20 * MEGABYTE
# The encodings that are read. GBK is often valid Big5 too, and is the commoner, so it wins a near tie.
_HANDICAPS = {"utf_8": -100.0, "utf_16": 0.0, "gb18030": 0.0, "cp950": 0.03, "cp1252": 0.03}
_CONTROL_CODES = re.compile("[\x01-\x08\x0e-\x19\x1c-\x1f]")


def read_bytes(source: str | Path, limit: int) -> bytes:
    data = download(str(source), limit).data if is_address(source) else _read_file(Path(source), limit)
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
    return text.removeprefix("\ufeff").replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")


def _read_file(path: Path, limit: int) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise InputError("is_folder", path=path)
        if not stat.S_ISREG(status.st_mode):  # a pipe or a device might never end
            raise InputError("not_a_file", path=path)
        if status.st_size > limit:
            raise InputError("too_large", path=path, megabytes=limit // MEGABYTE)
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError, ValueError) as error:
        raise InputError("missing_file", path=path) from error
    except OSError as error:
        raise InputError("unreadable", path=path, cause=error.strerror) from error


def _detected(data: bytes, name: str | Path) -> str:
    # threshold=100 keeps files with stray NUL bytes; one sampled chunk is twice as fast as five.
    matches = from_bytes(
        data, cp_isolation=list(_HANDICAPS), threshold=100, steps=1, preemptive_behaviour=False
    )
    best = min(matches, key=lambda match: match.chaos + _HANDICAPS[match.encoding], default=None)
    sample = str(best)[:2000] if best else data[:2000].decode("latin_1")
    if len(_CONTROL_CODES.findall(sample)) > max(len(sample) / 50, 1):
        raise InputError("binary_file", path=name)
    if best is None or _is_gibberish(sample, best.encoding):
        raise InputError("damaged_text", path=name)
    return str(best)


def _is_gibberish(sample: str, encoding: str) -> bool:
    """Nearly any bytes are valid in the older encodings, so validity alone would let damage through."""
    if encoding.startswith("utf"):
        return False
    foreign = len(sample) - len(sample.encode("ascii", "ignore"))
    if encoding == "cp1252":
        return foreign > len(sample) / 4 or bool(re.search("[^\0-\x7f]{4}", sample))
    everyday = (sample.encode(script, "ignore").decode(script) for script in ("gb2312", "big5"))
    return all(len(sample) - len(kept) > foreign / 10 for kept in everyday)
