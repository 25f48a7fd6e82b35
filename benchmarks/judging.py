"""What the judge costs on 10,000 messages: whole commands, and a turn in an open chat."""

from itertools import count
from statistics import median

from harness import (
    ARIA,
    alternating,
    bound,
    embedding_one,
    finish,
    messages,
    peak_megabytes,
    process,
    questions,
    ratio,
    scratch,
    seconds,
    write_log,
)

from aria_cli import Aria

MESSAGES = 10_000
NATURAL_SENTENCES = (2, 4)  # about 150 characters a message, as in people's own chats
MOST_MB = 300
FACTS = [
    "my sister Ana lives in Porto",
    "i work at Kestrow as an analyst",
    "rent is 950 a month",
    "dentist is dr Varga",
    "the dog is called Juno",
    "cant stand coriander",
    "car is a blue skoda",
    "mums birthday is 9 march",
]
TURNS = [
    "where does my sister live",
    "rent went up to 1020",
    "whos my dentist",
    "and where is her surgery?",
    "got a new car, a kia",
    "what do i drive",
    "thanks",
    "whats the dog called",
    "how do i descale a kettle",
    "when is dads birthday",
]

with scratch() as folder, Aria.open() as aria:
    aria.import_path(write_log(folder / "log.jsonl", messages(MESSAGES, sentences=NATURAL_SENTENCES)))
    for fact in FACTS:
        aria.remember(fact)
    question, numbers = questions(3)[2], count()

    def remembering():
        return (*ARIA, "remember", f"locker {next(numbers)} at the pool holds my spare towel")

    baseline_s, recall_s, ask_s, remember_s = alternating(
        embedding_one(question),
        process(*ARIA, "recall", question),
        process(*ARIA, "ask", "where do i work"),
        lambda: process(*remembering())(),
        rounds=9,
    )
    ratio(f"aria recall on {MESSAGES:,} messages", recall_s, baseline_s, 1.6)
    bound("its memory", peak_megabytes(*ARIA, "recall", question), MOST_MB, "MB")
    ratio("aria ask", ask_s, baseline_s, 3.5)
    bound("its memory", peak_megabytes(*ARIA, "ask", "where do i work"), MOST_MB, "MB")
    ratio("aria remember", remember_s, baseline_s, 2.5)
    bound("its memory", peak_megabytes(*remembering()), MOST_MB, "MB")

    chat = aria.chat()
    chat.send("hello")
    # Each wording comes once: the judge keeps what it made of its last texts.
    turns = [*TURNS, *questions(10)]
    times = [(seconds(lambda t=text: chat.send(t)), seconds(lambda t=text: aria.recall(t))) for text in turns]
    ratio("a turn in an open chat, against a warm recall", *map(median, zip(*times, strict=True)), 5)
finish()
