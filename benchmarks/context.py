"""`aria context` on 5,000 claims, against `aria --help`. A start-up hook runs it before every session."""

from harness import ARIA, alternating, finish, messages, process, ratio, scratch

from aria_cli import Aria
from aria_cli.claims import writing
from aria_cli.claims.claim import TYPES
from aria_cli.models.judge.labels import LEVELS
from aria_cli.store import items
from aria_cli.understanding import stored
from aria_cli.understanding.reading import Part

CLAIMS = 5_000

with scratch(), Aria.open() as aria:
    # Written directly: `remember` would compare each with the others, which is not what is measured here.
    store = aria._store
    with store.write():
        for number, message in enumerate(messages(CLAIMS)):
            type = TYPES[number % len(TYPES)]
            scope = f"project:p{number % 7}" if number % 3 == 0 else "global"
            draft = writing.Draft(
                text=message["content"],
                type=type,
                importance="critical" if number % 500 == 0 else "medium",
                authority="explicit",
                scope=scope,
                time=store.now(),
            )
            item = items.by_keys(store, [writing.add(store, draft)]).popitem()[1]
            level = LEVELS[number // 11 % 5 == 0]  # a fifth are private
            stored.keep(store, item, stored.alone(Part(item.text, 0, {"fact": 1.0}, level=level)))
    assert len(aria.claims()) == CLAIMS
    assert "## Project p1" in aria.context(project="p1")
    help_s, context_s = alternating(process(*ARIA, "--help"), process(*ARIA, "context", "--project", "p1"))
    ratio(f"aria context on {CLAIMS:,} claims", context_s, help_s, 1.5)
finish()
