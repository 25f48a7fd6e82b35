"""Another tool's question, answered from memory alone and let out through the gate."""

from dataclasses import replace

from aria_cli.assistant.chat import checked
from aria_cli.assistant.deciding.commands import Decision
from aria_cli.assistant.recording import stored_keys
from aria_cli.assistant.replies import say
from aria_cli.assistant.routes import look_up
from aria_cli.assistant.situation import Situation
from aria_cli.assistant.turn import Turn
from aria_cli.privacy.gate import Gate, Outgoing
from aria_cli.store.store import Store
from aria_cli.understanding.reader import read


def consult(store: Store, question: str, project: str | None) -> Turn:
    """Whatever the words say, they are only a question: nothing is logged, saved or forgotten."""
    reading = read(store, checked(question))
    situation = Situation(store, reading, project=project, private=True)
    evidence = look_up(situation, Decision("personal", "ask"))
    if not (evidence.answered or evidence.answer):  # what merely came closest is none of its business
        return Turn(say("nothing", question), evidence.route, answered=False)
    sources = evidence.quoted or evidence.hits
    bears = evidence.answered and reading.operation != "changes"
    gate = Gate(store, question)
    text = evidence.answer or evidence.otherwise or ""
    (answer,) = gate.texts([Outgoing(text, bears=bears, used=stored_keys(sources))])
    passed = gate.hits(sources, unrelated=() if bears else [hit.id for hit in sources])
    turn = Turn(answer, evidence.route, passed, answered=evidence.answered)
    return turn if passed or not sources else replace(turn, answer=say("nothing", question), answered=False)
