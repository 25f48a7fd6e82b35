"""Bytes to text, in whichever encoding a file was saved."""

import codecs
import io
import re
from collections import Counter
from pathlib import Path
from typing import TextIO

_SAMPLE_BYTES = 200_000
_STRAYS = "aria-strays"
_MARKS = (  # UTF-32's begins with UTF-16's
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_OTHER_SCRIPTS = [
    "gb18030",
    "big5",
    "cp932",
    "euc_jp",
    "cp949",
    "cp1251",
    "koi8_r",
    "cp1253",
    "cp1255",
    "cp1256",
]
_SIGNS = "€£¥§©®°±·«»–—‘’“”„…•™¿¡×½¼\xa0"
_WESTERN = "àáâãäåæçèéêëìíîïñòóôõöøœùúûüÿß"
_ALPHABETS = (
    ("cp1250", "ąćęłńóśźż"),
    ("cp1250", "áčďéěíňóřšťúůýžľôä"),
    ("cp1250", "áéíóöőúüű"),
    ("cp1254", "çğıİöşü"),
    ("mac_roman", _WESTERN),
    ("cp850", _WESTERN),
)


def decode(data: bytes, declared: str | None = None) -> str:
    """The text, with `\\n` for every line ending. `declared` is the encoding that the file claims."""
    return _reader(io.BytesIO(data), encoding_of(data, declared)).read()


def open_text(path: Path) -> TextIO:
    """The file as a stream of text, decoded as `decode` would."""
    with path.open("rb") as file:
        encoding = encoding_of(file.read(_SAMPLE_BYTES))
    return _reader(path.open("rb"), encoding)


def encoding_of(data: bytes, declared: str | None = None) -> str:
    """The encoding of bytes that may be only the start of a file."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[:4000:2].count(0), data[1:4000:2].count(0)
    if max(even, odd) > max(4 * min(even, odd), min(len(data), 4000) // 20):
        return "utf-16-le" if odd > even else "utf-16-be"
    first = re.search(rb"[\x80-\xff]", data)
    if first is None:
        return "utf-8"
    sample = data[max(first.start() - 200, 0) :][:_SAMPLE_BYTES]
    text = codecs.getincrementaldecoder("utf-8")("replace").decode(sample, len(sample) < _SAMPLE_BYTES)
    broken = text.count("\ufffd")
    if len(text) - len(text.encode("ascii", "ignore")) >= 2 * broken:
        return "utf-8"
    return _known(declared) or _other_script(sample) or _latin(sample)


def is_binary(data: bytes) -> bool:
    """Whether the bytes are not text in any encoding."""
    head = data[:4000].decode(encoding_of(data[:4000]), "replace").rstrip("\0")
    return len(re.findall("[\x00-\x06\x0e-\x19\x1c-\x1f]", head)) > max(len(head) // 50, 1)


def _reader(stream: io.BufferedReader | io.BytesIO, encoding: str) -> TextIO:
    return io.TextIOWrapper(stream, encoding, _STRAYS if encoding.startswith("utf-8") else "replace")


def _known(declared: str | None) -> str | None:
    """A declared legacy encoding. Latin-1 is left to detection, since it is so often claimed wrongly."""
    try:
        b"a".decode(declared or "ascii", "replace")
    except (LookupError, UnicodeError):
        return None
    name = codecs.lookup(declared or "ascii").name
    return None if name.startswith("utf") or name in ("ascii", "iso8859-1") else name


def _other_script(sample: bytes) -> str | None:
    """In a Latin script, bytes beyond ASCII stand alone or in pairs. In the others they come in runs."""
    runs = [run for run in re.findall(rb"[\x80-\xff]+", sample) if len(run) < 3 or len(set(run)) > 1]
    if 3 * sum(len(run) for run in runs if len(run) > 2) <= sum(map(len, runs)):
        return None
    from charset_normalizer import from_bytes

    whole_lines = sample[: sample.rfind(b"\n") + 1] if len(sample) == _SAMPLE_BYTES else sample
    best = from_bytes(whole_lines or sample, cp_isolation=_OTHER_SCRIPTS).best()
    return best.encoding if best else None


def _latin(sample: bytes) -> str:
    """Windows-1252, unless another code page clearly spells a language better.

    Statistical detectors need more text than a short note has, and garble a lone "é".
    """
    counts = Counter(byte for byte in sample if byte > 127)

    def misfits(encoding: str, letters: str) -> int:
        fitting = letters + letters.upper() + _SIGNS
        return sum(
            n for byte, n in counts.items() if bytes([byte]).decode(encoding, "replace") not in fitting
        )

    encoding, letters = min(_ALPHABETS, key=lambda alphabet: misfits(*alphabet))
    western, total = misfits("cp1252", _WESTERN + "šžµ²³ºª"), counts.total()
    western += len(
        re.findall(rb"(?<=[a-z\xe0-\xff])[\xb3\xbf](?=[a-z\xe0-\xff])", sample)
    )  # ³ or ¿ in a word
    undefined = any(byte in counts for byte in b"\x81\x8d\x8f\x90\x9d")
    clear = undefined or (western >= max(3, total / 10))
    return encoding if clear and 3 * misfits(encoding, letters) < western else "cp1252"


def _read_strays(error: UnicodeError) -> tuple[str, int]:
    """Read what is not UTF-8 as Windows-1252: one file may have been edited with both."""
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_STRAYS, _read_strays)
