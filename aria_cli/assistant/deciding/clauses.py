"""A German "dass" clause has its verb last. Saved without the "dass", it needs the verb second."""

from aria_cli.assistant import cues


def main_clause(clause: str) -> str:
    """The clause with its verb second, or as it is where that is unsure."""
    found = cues.find("verb_last", clause) if len(clause) <= cues.EDGE_CHARS else None
    if not found:
        return clause
    words = [found["subject"], found["verb"], found["middle"].strip(), found["particle"]]
    return " ".join(filter(None, words)) + clause[found.end() :]
