"""Bytes to text. chardet finds the encoding where none is named."""

import codecs

from aria_cli.errors import UsageError


def encoding_of(data: bytes) -> str:
    """The likeliest encoding of bytes that may be only the start of a file."""
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(data, encoding_era=era, max_bytes=len(data) + 1, compat_names=False)["encoding"]
    return "utf-8" if found in (None, "ascii") else str(found)


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text, with `\\n` for every line ending. An `encoding` that Python does not know counts as none."""
    text = data.decode(codec_named(encoding or "") or encoding_of(data), "replace")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def codec_named(name: str) -> str | None:
    """Python's name for a text encoding. As on the web, Latin-1 stands for Windows-1252."""
    try:
        b"\xff\0\0\0".decode(name, "replace")
    except (LookupError, ValueError):
        return None
    codec = codecs.lookup(name).name
    return "cp1252" if codec == "iso8859-1" else codec


def checked_encoding(name: str) -> str:
    """Python's name for an encoding that the user has named."""
    if codec := codec_named(name.lower().replace("windows-", "cp")):
        return codec
    raise UsageError(
        f"There is no encoding called {name!r}.", "Use a name such as utf-8, cp1252, cp1257 or gb18030."
    )
