"""A scripted person with a chat window, for `relay:FOLDER`.

    window = ChatWindow(folder, lambda prompt: reply_to(prompt, [{"city": "Oslo"}]))
    model = choose_model(window.name, window.progress)

Replies are given in order and the last one repeats. Each is a function from the prompt to text
or bytes.
"""

import json
import re


def names_in(prompt):
    return re.findall(r'^  "(q\d+-\w+)": <', prompt, re.MULTILINE)


def reply_to(prompt, answers):
    return json.dumps(dict(zip(names_in(prompt), answers, strict=True)))


class ChatWindow:
    def __init__(self, folder, *replies):
        self.folder, self.replies = folder, replies
        self.name = f"relay:{folder}"
        self.prompts = []

    def progress(self, progress):
        if progress.kind != "request":
            return
        asked, answered = re.findall(r"(?:prompt|reply)-\w+\.txt", progress.stage)
        prompt = (self.folder / asked).read_text("utf-8")
        reply = self.replies[min(len(self.prompts), len(self.replies) - 1)](prompt)
        self.prompts.append(prompt)
        (self.folder / answered).write_bytes(reply.encode() if isinstance(reply, str) else reply)
