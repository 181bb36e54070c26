"""Where a source is: a path, or an http(s) address to download."""

import os
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

from jinlin.core.errors import InputError

MEGABYTE = 2**20
DOWNLOAD_LIMIT = 50 * MEGABYTE
SECONDS_LIMIT = 30
USER_AGENT = "Jinlin"


class HttpError(InputError):
    """The server answered with a status that is no success, or with a redirect that was not followed."""

    def __init__(self, path: str, status: int, redirect: str | None) -> None:
        super().__init__("http_status", path=path, status=status)
        self.status, self.redirect = status, redirect


@dataclass(frozen=True)
class Download:
    data: bytes
    content_type: str
    address: str  # after any redirects


def is_address(source: str | Path) -> bool:
    return isinstance(source, str) and source.lower().startswith(("http://", "https://"))


def expanded(source: str | Path) -> str:
    """With ~ spelt out. A Path would spoil an address, and raises on an unknown ~name."""
    return os.path.expanduser(source)  # noqa: PTH111


def file_name(source: str) -> str:
    """The file's name, at the end of a path or an address."""
    if not is_address(source):
        return os.path.basename(source)  # noqa: PTH119 - a Path for each file of a library is slow
    parts = urlsplit(source)
    return unquote(parts.path.rstrip("/").rpartition("/")[2]) or parts.netloc


def identity(source: str | Path) -> str:
    """The same for every path to one file. Inodes would not do: some network drives give all files 0."""
    place = os.path.normcase(os.path.realpath(source))
    return place.casefold() if sys.platform == "darwin" else place


def download(address: str, limit: int = DOWNLOAD_LIMIT, follow_redirects: bool = True) -> Download:
    import httpx

    limit = min(limit, DOWNLOAD_LIMIT)
    too_large = InputError("too_large", path=address, megabytes=limit // MEGABYTE)
    too_slow = InputError("too_slow", path=address, seconds=SECONDS_LIMIT)
    deadline = time.monotonic() + SECONDS_LIMIT
    headers = {"User-Agent": USER_AGENT}
    try:
        with httpx.stream(
            "GET", address, headers=headers, follow_redirects=follow_redirects, timeout=SECONDS_LIMIT
        ) as response:
            if not response.is_success:
                redirect = response.next_request and str(response.next_request.url)
                raise HttpError(address, response.status_code, redirect or None)
            if int(response.headers.get("Content-Length", 0)) > limit:
                raise too_large
            data = bytearray()
            for chunk in response.iter_bytes():
                data += chunk
                if len(data) > limit:
                    raise too_large
                if time.monotonic() > deadline:
                    raise too_slow
    except httpx.TimeoutException as error:
        raise too_slow from error
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        raise InputError("unreachable", path=address, cause=str(error)) from error
    content_type = response.headers.get("Content-Type", "").partition(";")[0].strip().lower()
    return Download(bytes(data), content_type, str(response.url))
