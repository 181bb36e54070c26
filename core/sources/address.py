"""Downloads from an http(s) address that the user gave."""

import time
from dataclasses import dataclass
from pathlib import Path

from jinlin.core.errors import InputError

MEGABYTE = 2**20
DOWNLOAD_LIMIT = 50 * MEGABYTE
SECONDS_LIMIT = 30
USER_AGENT = "Jinlin"


@dataclass(frozen=True)
class Download:
    data: bytes
    content_type: str
    address: str  # after any redirects


def is_address(source: str | Path) -> bool:
    return isinstance(source, str) and source.lower().startswith(("http://", "https://"))


def download(address: str, limit: int = DOWNLOAD_LIMIT, follow_redirects: bool = True) -> Download:
    """A redirect that is not followed raises `redirected`, with its target."""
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
            if response.next_request:
                raise InputError("redirected", path=address, target=str(response.next_request.url))
            if not response.is_success:
                raise InputError("http_status", path=address, status=response.status_code)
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
