#!/usr/bin/env python3
"""Runs planproof, or its tests, from a fresh clone with nothing but Python 3.11 or newer.

    python3 run.py plan --example venice     any planproof command
    python3 run.py test                      the tests; further arguments go to pytest

The first run makes .venv from requirements.lock. Later runs start at once.
"""

import hashlib
import os
import platform
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOCK = ROOT / "requirements.lock"
STAMP = HOME / "installed-from"


def storm_has_a_wheel() -> bool:
    """Storm is built for Linux with glibc 2.34 or newer and for macOS 15 or newer."""
    library, version = platform.libc_ver()
    needs = (2, 34) if library == "glibc" else (15,)
    found = version if library == "glibc" else platform.mac_ver()[0]
    return bool(found) and tuple(int(part) for part in found.split(".")[:2]) >= needs


def install() -> None:
    files = (LOCK, ROOT / "pyproject.toml")
    wanted = hashlib.sha256(bytes(ROOT) + b"".join(file.read_bytes() for file in files)).hexdigest()
    if PYTHON.exists() and STAMP.exists() and STAMP.read_text() == wanted:
        return
    print("Setting up .venv (once; it takes a minute or two) ...", file=sys.stderr, flush=True)
    try:
        venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError, SystemExit):
        sys.exit("Python could not make .venv. On Debian or Ubuntu: apt install python3-venv")
    storm = storm_has_a_wheel()
    pins = [pin for pin in LOCK.read_text().splitlines() if storm or not pin.startswith("stormpy")]
    chosen = HOME / "requirements.txt"
    chosen.write_text("\n".join(pins) + "\n")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--no-deps"]
    for arguments in (["-r", str(chosen)], ["--no-build-isolation", "-e", str(ROOT)]):
        done = subprocess.run([*pip, *arguments], capture_output=True, text=True, check=False)
        if done.returncode:
            sys.exit(f"{done.stderr}\nInstalling failed. Check your connection and run it again.")
    # Where Python is told not to write bytecode, every start would compile it all again.
    subprocess.run([PYTHON, "-m", "compileall", "-q", ROOT / "src"], check=False)
    STAMP.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is run before anything is installed)
        sys.exit("planproof needs Python 3.11 or newer.")
    install()
    command = [str(PYTHON), "-P", "-m", "planproof", *arguments]
    if arguments[:1] == ["test"]:
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "-q", "-n", "2", *arguments[1:]]
    if os.name != "nt":
        # In its place, so that Ctrl-C reaches planproof alone.
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
