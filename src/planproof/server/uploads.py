"""Pasted text and uploaded files, as the files that a workspace keeps."""

from __future__ import annotations

from pathlib import PureWindowsPath

from planproof.formats.text import refuse_if_large
from planproof.plan import InputError
from planproof.server.views.base import Upload
from planproof.workflow.workspace.value import File


def file_of(upload: Upload, unnamed: str, who: str | None = None) -> File:
    """Without its folder, whichever slashes that has."""
    name = PureWindowsPath(upload.name.strip()).name[-200:] or unnamed
    if (upload.text is None) == (upload.base64 is None):
        raise InputError("An upload needs its contents.", "Give either text or base64.", file=name)
    data = upload.base64 or (upload.text or "").encode()
    if upload.text is not None and not upload.text.strip():
        raise InputError("Nothing was pasted.", "Paste the text, or choose a file.")
    refuse_if_large(data, name)
    return File(name=name, data=data, who=(who or "").strip() or None)
