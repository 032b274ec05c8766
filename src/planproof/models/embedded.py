"""The embedded model's life: fetched once into the cache, then served by a child process."""

from __future__ import annotations

import errno
import json
import os
import secrets
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from planproof.models.endpoint import Endpoint
from planproof.models.progress import Progress, Report
from planproof.plan import ModelError

CHAT_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"


def cache_folder() -> Path:
    if moved := os.environ.get("PLANPROOF_CACHE"):
        return Path(moved).expanduser()
    import platformdirs

    return platformdirs.user_cache_path("planproof", appauthor=False)


def model_file(repository: str) -> Path:
    return cache_folder() / "models" / f"{repository.rpartition('/')[2]}-Q4_0.gguf"


def is_fetched() -> bool:
    return os.path.isfile(model_file(CHAT_MODEL))  # noqa: PTH113 (False if it is unreadable)


def fetch(repository: str, report: Report) -> Path:
    """The converted model, downloaded first if need be."""
    return fetch_once(model_file(repository), lambda at: _build(repository, at, report), report)


def fetch_once(target: Path, build: Callable[[Path], Path], report: Report) -> Path:
    """`build` makes it in a folder that outlasts an interrupt. It appears whole or not at all."""
    workshop = target.with_suffix(".download")
    try:
        # A workshop beside a finished model was left by an interrupt just before the clean-up.
        if workshop.exists() or not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            with _only_process(target, report):
                if not target.exists():
                    build(workshop).replace(target)
                shutil.rmtree(workshop, ignore_errors=True)
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        reason = "The disk is full" if full else error.strerror or "Writing failed"
        raise ModelError(
            f"The model cannot be saved in {target.parent}. {reason}.",
            "Free some space, or set PLANPROOF_CACHE to another folder, and try again."
            if full
            else "Set PLANPROOF_CACHE to a folder that you can write to.",
        ) from None
    return target


@contextmanager
def _only_process(target: Path, report: Report) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = FileLock(target.with_suffix(".lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        report(Progress("Waiting for another planproof to fetch the model"))
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _build(repository: str, workshop: Path, report: Report) -> Path:
    from planproof.models.convert import SOURCE_FILES, convert
    from planproof.models.download import download

    workshop.mkdir(exist_ok=True)
    converted = workshop / "converted.gguf"
    converted.unlink(missing_ok=True)
    for name in SOURCE_FILES:
        download(repository, name, workshop, report)
    try:
        convert(workshop, converted, report)
    except (ValueError, KeyError):
        shutil.rmtree(workshop, ignore_errors=True)
        raise ModelError(
            f"The files downloaded for {repository} are damaged, and have been removed.",
            "Run the command again to download them afresh.",
        ) from None
    return converted


@contextmanager
def serve(file: Path, timeout: float, report: Report) -> Iterator[Endpoint]:
    """Run a model on loopback, for those who know a key made for the occasion.

    In a child process llama.cpp can neither write to our terminal nor take us down with it.
    """
    report(Progress("Starting the model"))
    key = secrets.token_urlsafe()
    with ExitStack() as stack:
        child = stack.enter_context(
            subprocess.Popen(
                [sys.executable, "-P", str(Path(__file__).with_name("llama_server.py"))],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        )
        stack.callback(child.kill)
        address = _start(child, {"file": str(file), "key": key}, timeout)
        if not address.startswith("http://"):
            ours = file.parent == model_file(CHAT_MODEL).parent
            raise ModelError(
                "This model could not be loaded: the file is damaged, or memory is short.",
                "Delete the file and run the command again to fetch it afresh."
                if ours
                else "Download the file again, or choose a smaller model.",
                file=str(file),
            )
        report(Progress("Waiting for the model's first answer"))
        yield Endpoint(
            url=f"{address}/v1",
            model=file.stem,
            key=key,
            advice="It may have run out of memory. Close other programs and try again.",
            timeout=timeout,
        )


def _start(child: subprocess.Popen[bytes], settings: dict[str, str], timeout: float) -> str:
    """The address at which the child listens, or nothing if it died or took too long."""
    assert child.stdin and child.stdout
    watchdog = threading.Timer(timeout, child.kill)
    watchdog.start()
    try:
        # On standard input, since other users can read a command line.
        child.stdin.write(json.dumps(settings).encode() + b"\n")
        return child.stdout.readline().decode(errors="replace").strip()
    except OSError:
        return ""
    finally:
        watchdog.cancel()
