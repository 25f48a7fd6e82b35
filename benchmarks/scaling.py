"""Time and memory at a usual size and at ten times that. Nothing may grow much faster than its input."""

import itertools

from harness import ARIA, bound, finish, messages, peak_megabytes, process, ratio, scratch, seconds, write_log

from aria_cli import Aria

LINEAR = 15  # ten times the size, with room for noise
PROSE = " ".join(message["content"] for message in messages(2_000))
# Shapes that make a careless pattern or loop go quadratic.
SHAPES = {
    "prose": PROSE,
    "one endless sentence": "I like the old dog and ",
    "one endless word": "a",
    "spaces": "I" + " " * 20_000,
    "digits and dots": "1.2.",
    "dates": "from Monday until 3 March and ",
    "open quotes and brackets": 'I said "(my [',
    "Chinese": "我明天想去游泳",
}
fresh = itertools.count()


def text(shape, size):
    return (SHAPES[shape] * (size // len(SHAPES[shape]) + 1))[:size] + f" x{next(fresh)}"


def rules(aria, said):
    """Everything that reads a message or a file by rules. Embedding is linear by construction."""
    aria.extract(said)
    aria.chat(private=True).send(said)
    aria.recall(said)
    aria.plan_forget(said[:5_000])


def whole(name, usual, tenfold):
    """Compare two commands, each run as a process on a store of its own."""
    figures = []
    for arguments in (usual, tenfold):
        with scratch():
            took_s = seconds(lambda arguments=arguments: figures.append(peak_megabytes(*ARIA, *arguments)))
            figures.append(took_s)
    usual_mb, usual_s, tenfold_mb, tenfold_s = figures
    ratio(f"{name}, ten times the size", tenfold_s, usual_s, LINEAR)
    bound("  its memory", tenfold_mb / usual_mb, 3, "×", f" ({tenfold_mb:.0f} MB against {usual_mb:.0f} MB)")


with scratch() as folder:
    process(*ARIA, "remember", "The model is downloaded before the clock starts")()
    with Aria.open() as aria:
        for shape in SHAPES:
            short_s, long_s = (
                min(seconds(lambda said=said: rules(aria, said)) for said in (text(shape, n), text(shape, n)))
                for n in (10_000, 100_000)
            )
            ratio(f"the rules on 100,000 characters of {shape}, against 10,000", long_s, short_s, LINEAR)

    whole("asking with a message of 10,000 characters", ["ask", PROSE[:10_000]], ["ask", PROSE[:100_000]])
    for size in (100_000, 1_000_000):
        paragraphs = [message["content"] for message in messages(size // 100)]
        (folder / f"{size}.md").write_text("\n\n".join(paragraphs), encoding="utf-8")
    whole("importing a note of 100 kB", ["import", folder / "100000.md"], ["import", folder / "1000000.md"])
    logs = [write_log(folder / f"{count}.jsonl", messages(count)) for count in (1_000, 10_000)]
    whole("importing a log of 1,000 messages", *(["import", log] for log in logs))
finish()
