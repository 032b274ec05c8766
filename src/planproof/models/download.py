"""Downloads from the Hugging Face Hub that carry on where they stopped.

The hub's own `hf_hub_download` throws a partial file away, which is too dear at 3.4 GB.
"""

from __future__ import annotations

import errno
import hashlib
import os
import shutil
from contextlib import suppress
from logging import ERROR
from pathlib import Path

import httpx2
from huggingface_hub import constants, get_hf_file_metadata, get_session, hf_hub_url
from huggingface_hub.errors import HfHubHTTPError, OfflineModeIsEnabled
from huggingface_hub.utils import logging

from planproof.models.progress import Progress, Report
from planproof.plan import ModelError

TIMEOUT = 60
# Tries in a row that may bring no new bytes.
TRIES = 3
CHUNK = 1 << 20
# The tokenizer and settings are over too soon to be worth a progress bar.
SMALL_FILE = 3 * CHUNK
# The converted model is under a third of the download, and for a while both are on disk.
ROOM_TO_CONVERT = 1 / 3


def download(repository: str, name: str, folder: Path, report: Report) -> None:
    """Put one file in `folder`. It gets its name only once its checksum is right."""
    if (folder / name).exists():
        return
    logging.set_verbosity(ERROR)
    # The user asked for a download, not for a report on their machine.
    constants.HF_HUB_DISABLE_TELEMETRY = True
    url = hf_hub_url(repository, name, endpoint=os.environ.get("HF_ENDPOINT"))
    partial = folder / f"{name}.part"
    partial.touch()
    try:
        about = get_hf_file_metadata(url, token=False, timeout=TIMEOUT)
        if about.size is None or about.etag is None:
            raise ModelError(
                f"What answered for {repository} is not the Hugging Face Hub.",
                "Check your internet connection, and HF_ENDPOINT if you have set it.",
            )
        needed = about.size * (1 + ROOM_TO_CONVERT) - partial.stat().st_size
        if shutil.disk_usage(folder).free < needed:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        _complete(url, partial, about.size, report)
    except (HfHubHTTPError, httpx2.HTTPStatusError) as error:
        raise ModelError(
            f"The Hugging Face Hub would not give {repository} "
            f"(HTTP {error.response.status_code}).",
            "Try again later, or use a model file that you have: --model local:FILE.gguf.",
        ) from None
    except (httpx2.HTTPError, OfflineModeIsEnabled):
        raise ModelError(
            f"{repository} could not be downloaded: the Hugging Face Hub is out of reach.",
            "Check your internet connection and run the command again. "
            "The download will carry on where it stopped.",
        ) from None
    if _checksum(partial, about.etag, report) != about.etag:
        partial.unlink()
        raise ModelError(
            f"The download of {repository} was damaged on the way, and has been removed.",
            "Run the command again to download it afresh.",
        )
    partial.replace(folder / name)


def _complete(url: str, partial: Path, size: int, report: Report) -> None:
    most, tries = 0, 0
    while (have := partial.stat().st_size) < size:
        if have > most:
            most, tries = have, 0
        if tries == TRIES:
            raise httpx2.ReadError("the download keeps stopping")
        tries += 1
        with suppress(httpx2.TransportError):
            _append(url, partial, size, report)


def _append(url: str, partial: Path, size: int, report: Report) -> None:
    headers = {"Range": f"bytes={partial.stat().st_size}-", "Accept-Encoding": "identity"}
    with get_session().stream(
        "GET", url, headers=headers, timeout=TIMEOUT, follow_redirects=True
    ) as response:
        response.raise_for_status()
        # A server that ignores the range sends the file from its start.
        with partial.open("ab" if response.status_code == 206 else "wb") as file:
            for chunk in response.iter_bytes(CHUNK):
                file.write(chunk)
                if size > SMALL_FILE:
                    report(Progress("Downloading the model", file.tell(), size))


def _checksum(file: Path, etag: str, report: Report) -> str:
    """The hub's tag is the SHA-256 of a large file, and the Git id of a small one."""
    if len(etag) != hashlib.sha256().digest_size * 2:
        content = file.read_bytes()
        return hashlib.sha1(b"blob %d\0%b" % (len(content), content)).hexdigest()
    report(Progress("Checking the download"))
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()
