"""Importing a mailbox of 20,000 messages, against embedding its text; and `ask` with and without it.

Takes about six minutes. Give a number to use fewer messages. The import's times are processor times.
"""

import base64
import json
import quopri
import resource
import shutil
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta

from harness import ARIA, alternating, bound, finish, messages, process, ratio, scratch

from aria_cli.models.embedding import onnx
from aria_cli.models.embedding.embedder import DEFAULT_MODELS

MESSAGES = int(sys.argv[1]) if len(sys.argv) > 1 else 20_000
SAMPLE = 10  # the baseline embeds every tenth text, and its time is multiplied by ten
ENCODINGS = {"8bit": bytes, "quoted-printable": quopri.encodestring, "base64": base64.encodebytes}
SENDERS = ["Ann Lee <ann@example.org>", "Bo Okafor <bo@example.net>", "Ines Duarte <ines@example.com>"]
FACTS = [
    "The tent is in the loft",
    "My camera is a Pentax",
    "My passport expires in 2031",
    "I play the guitar",
    "My dentist is Dr Varga",
    "My sister lives in Porto",
    "The boiler was fitted by Hale",
    "I drive a green van",
    "My landlord is Mr Voss",
    "The router is behind the sofa",
    "My dog is called Bruno",
    "I work at the museum",
]
QUESTIONS = {
    "that a claim answers": "where does my sister live?",
    "that nothing answers": "what is my blood group?",
    "for a sender's last mail": "what did Ines say in her last email?",
}


def letter(number, sentences):
    """A message as an mbox holds it, and the text that aria is to keep of it. Every other one is a reply."""
    sent = datetime(2026, 1, 1, tzinfo=UTC) - timedelta(hours=3 * number)
    subject, sender = " ".join(sentences[0].split()[:5]), SENDERS[number % 3]
    own = sentences[0]
    quote = f"\n\nOn Monday, 2 March, Sam wrote:\n> {sentences[1]}" if number % 2 else ""
    encoding = list(ENCODINGS)[number % 3]
    head = (
        f"From MAILER-DAEMON {sent:%a %b %d %H:%M:%S %Y}\n"
        + f"Received: from a.example.org by b.example.org;\n {sent:%a, %d %b %Y %H:%M:%S %z}\n" * 3
        + f"From: {sender}\nTo: sam@example.org\nSubject: {subject}\nDate: {sent:%a, %d %b %Y %H:%M:%S %z}\n"
        f"Message-ID: <{number}@example.org>\nMIME-Version: 1.0\n"
        f"Content-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: {encoding}\n\n"
    )
    shown = sender.replace("<", "(").replace(">", ")")
    text = f"Subject: {subject}; From: {shown}; To: sam@example.org; Date: {sent:%Y-%m-%d %H:%M}\n\n{own}"
    return head.encode() + ENCODINGS[encoding]((own + quote).encode()) + b"\n\n", text


def children():
    """The processor time of the processes that have ended, and the most memory that one took, in MB."""
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime, used.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


with scratch() as folder:
    said = [message["content"] for message in messages(2 * MESSAGES)]
    raw, texts = zip(
        *(letter(number, said[2 * number : 2 * number + 2]) for number in range(MESSAGES)), strict=True
    )
    (folder / "inbox.mbox").write_bytes(b"".join(raw))
    for fact in FACTS:  # which also downloads the models before the clock starts
        process(*ARIA, "remember", fact)()
    shutil.copytree(folder / "home", folder / "without")

    before_s, _ = children()
    command = [*ARIA, "import", folder / "inbox.mbox", "--json"]
    report = json.loads(subprocess.check_output(command, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
    after_s, megabytes = children()
    assert report["added"] == MESSAGES

    embedder = onnx.OnnxEmbedder(DEFAULT_MODELS["onnx"], *onnx.find(DEFAULT_MODELS["onnx"]))
    start_s = time.process_time()
    embedder.embed(list(texts[::SAMPLE]))
    embedding_s = (time.process_time() - start_s) * SAMPLE

    ratio(f"import of a mailbox of {MESSAGES:,}, against embedding it", after_s - before_s, embedding_s, 1.5)
    bound("its memory", megabytes, 500, "MB")

    for name, question in QUESTIONS.items():
        asks = (
            process("env", f"ARIA_HOME={folder / home}", *ARIA, "ask", "--private", question)
            for home in ("home", "without")
        )
        ratio(f"a question {name}, against the same without mail", *alternating(*asks, rounds=5), 1.5)
finish()
