"""How a claim looks on the command line."""

from typing import TYPE_CHECKING

from aria_cli.cli.terminal import note, say

if TYPE_CHECKING:
    from aria_cli.claims.claim import Claim
    from aria_cli.learning.outcomes import Saved


def remarks(claim: "Claim") -> list[str]:
    """What sets a claim apart from an ordinary one in effect."""
    parts = [
        claim.importance == "critical" and "critical",
        claim.scope != "global" and claim.scope,
        claim.authority in ("inferred", "repeated") and claim.authority,
        claim.status_label(),
    ]
    return [part for part in parts if part]


def show_claim(verb: str, claim: "Claim") -> None:
    details = ", ".join([claim.type, *remarks(claim)])
    say(f"{verb} ", (claim.id, "cyan"), f": {claim.text} ", (f"({details})", "dim"))


def show_saved(verb: str, saved: "Saved") -> None:
    """The claim and what it replaced are the result; offers are notices."""
    show_claim("Reactivated" if saved.reactivated else verb, saved)
    notices = saved.notices()
    for line in notices[: len(saved.replaced)]:
        say((line, "yellow"))
    for line in notices[len(saved.replaced) :]:
        note(line)
