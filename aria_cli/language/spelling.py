"""Slips of the finger."""

from os.path import commonprefix


def one_slip_apart(first: str, second: str) -> bool:
    """Whether the words differ by one letter that is missing, wrong or swapped with its neighbour."""
    if first == second or abs(len(first) - len(second)) > 1:
        return False
    at = len(commonprefix([first, second]))  # noqa: RUF071
    ours, theirs = first[at:], second[at:]
    return (
        ours[1:] in (theirs, theirs[1:])
        or ours == theirs[1:]
        or (ours[:2] == theirs[1::-1] and ours[2:] == theirs[2:])
    )
