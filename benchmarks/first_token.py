"""Time to the first token in an open chat, against sending the same prompt to Ollama directly.

It needs a real Ollama with SmolLM2: `.ci/ollama python benchmarks/first_token.py`.
"""

import json
import os
import sys
import time
from statistics import median

import httpx
from harness import finish, messages, ratio, scratch, write_log

from aria_cli import Aria
from aria_cli.models.chat.endpoint import Endpoint

MESSAGES = 2_000
FACTS = {
    "My sister Ana lives in Porto": "where does my sister live?",
    "My blood type is O negative": "what is my blood type?",
    "I love jazz and fado": "what music do I like?",
    "My locker number is 212": "what is my locker number?",
    "I was born in Tromsø": "where was I born?",
    "I speak Dutch and Polish": "which languages do I speak?",
    "My favourite colour is teal": "what is my favourite colour?",
    "I play badminton on Tuesdays": "what sport do I play?",
    "My parrot is called Mango": "what is my parrot called?",
    "I am allergic to walnuts": "what am I allergic to?",
}

host = os.environ.get("ARIA_TEST_OLLAMA") or sys.exit("Run this beside a real Ollama, with .ci/ollama")
os.environ["OLLAMA_HOST"] = host
client = httpx.Client(base_url=f"http://{host}", timeout=600, trust_env=False)

sent = []
lines = Endpoint.lines


def recorded(endpoint, path, body=None, *rest):
    if path == "/api/chat":
        sent.append(body)
    return lines(endpoint, path, body, *rest)


Endpoint.lines = recorded


class FirstTokenError(Exception):
    """Ends a reply once it has begun."""


def stop(_):
    raise FirstTokenError(time.perf_counter())


def through_aria(chat, question):
    start = time.perf_counter()
    try:
        chat.send(question, on_text=stop)
    except FirstTokenError as first:
        return first.args[0] - start


def directly(body):
    start = time.perf_counter()
    with client.stream("POST", "/api/chat", json=body) as response:
        next(line for line in response.iter_lines() if json.loads(line)["message"]["content"].strip())
        return time.perf_counter() - start


def prime(body):
    """Leave Ollama's prompt cache as the turn before left it, so that both ways start alike."""
    client.post("/api/chat", json=body | {"options": body["options"] | {"num_predict": 1}}).raise_for_status()


with scratch() as folder, Aria.open() as aria:
    aria.import_path(write_log(folder / "log.jsonl", messages(MESSAGES)))
    for fact in FACTS:
        aria.remember(fact)
    chat = aria.chat(model="smollm2")
    through_aria(chat, "what is my name?")
    times = []
    for question in FACTS.values():
        before, calls = sent[-1], len(sent)
        prime(before)
        chat_s = through_aria(chat, question)
        assert len(sent) == calls + 1, "a memory question must cost one call to the model"
        prime(before)
        times.append((chat_s, directly(sent[-1])))
    chat_s, direct_s = (median(column) for column in zip(*times, strict=True))
    ratio("first token in an open chat, as the user waits for it", chat_s, direct_s, 1.5)
finish()
