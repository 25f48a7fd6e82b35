"""Takes credentials out of text."""

import re

REDACTED = "[redacted]"
_NAMES = (
    r"pass(?:word|wort|code|phrase|wd)?|pwd|kennwort|pin|secret|token|credentials?|cvv|authorization"
    r"|(?:api|access|secret|private|license|ssh)[ _-]?key|key(?=\s*[:=])"
)
_SECRETS = (
    r"(?<=://)[^\s/@]+(?=@)",  # a user and password in an address
    r"(?<=\?)[^\s=]{1,80}=\S+",  # an address's query
    r"-----BEGIN [A-Z ]*KEY.*",
    r"\b(?:sk|pk|ghp|gho|github_pat|glpat|xox[a-z]|hf)[-_][\w-]{6,}",
    r"\b(?=[\w-]{0,80}\d)(?=[\w-]{0,80}[a-z])[\w-]{20,}",  # long runs of letters and digits
    r"\b\d(?:[ -]?\d){12,18}\b",  # card numbers
)


def redacted(text: str) -> str:
    """The text on one line, with whatever looks like a password, key or card number replaced."""
    line = " ".join(text.split())
    line = re.sub("|".join(_SECRETS), REDACTED, line, flags=re.IGNORECASE)
    # A secret can be any words, so everything from its name to the end of the clause goes.
    named = rf"((?<![a-z])(?:{_NAMES}|bearer)(?![a-z])|密码|密钥)[\s:=：]*.+?(?=[,;.] |[，。]|$)"
    return re.sub(named, rf"\1 {REDACTED}", line, flags=re.IGNORECASE)
