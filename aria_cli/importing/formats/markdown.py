"""Markdown, whether a person wrote it or another format was turned into it.

Its headings divide it. Its text stays as written, except that links show as their text, and each table
row and list item is put on one line, a row with the names of its columns.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from markdown_it.common.utils import unescapeAll
from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token

from aria_cli.documents.content import Block, Content, check_length, under_headings
from aria_cli.importing.formats import frontmatter, note_marks, tables
from aria_cli.language.markdown import blocks, unmarked

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Pasted images and Excalidraw's drawings would make hundreds of chunks of noise.
_IMAGE_DATA = re.compile(r"(data:[\w/+.-]{1,60};base64,)[\w+/=]{100,}+", re.ASCII)
_DRAWING = "compressed-json"


def read(text: str) -> Content:
    """A note with what its frontmatter says. Its title is otherwise the heading that opens it."""
    about, body = frontmatter.split(text)
    first_line = text.count("\n", 0, len(text) - len(body)) + 1
    head, head_mentions = note_marks.read(about.text)
    body, mentions = note_marks.read(_IMAGE_DATA.sub(r"\1…", body))
    about = note_marks.with_properties(replace(about, mentions=(*head_mentions, *mentions)), body)
    properties = [Block(line, line=1) for line in f"{head}\n".split("\n")] if head else []
    found = [block._replace(line=first_line + at) for at, block, _ in _blocks(body)]
    opening = next((block for block in found if block.text.strip()), Block(""))
    title = about.title or (opening.title if opening.level == 1 else "")
    return replace(about, passages=under_headings(properties + found), title=title)


def read_converted(text: str) -> Content:
    """Markdown that was made of another format, with its text `escaped`. Its title is its top heading."""
    found = [block if is_code else _as_shown(block) for _, block, is_code in _blocks(text)]
    return Content(under_headings(found), title=next((b.title for b in found if b.level == 1), ""))


def escaped(text: str) -> str:
    """Text that Markdown takes for nothing but text."""
    return _PUNCTUATION.sub(r"\\\g<0>", text)


def unescaped(text: str) -> str:
    return unescapeAll(text)


def _as_shown(block: Block) -> Block:
    if block.level:
        title = block.title.strip("¶#\u200b ")  # the mark of a link to the heading itself
        return Block(title, block.level, title)
    indent = block.text[: len(block.text) - len(block.text.lstrip(" "))]
    return Block((indent + " ".join(unescaped(block.text).split())).rstrip())


def _blocks(text: str) -> Iterator[tuple[int, Block, bool]]:
    """The text from top to bottom: each block after the index of its first line, and whether it is code."""
    lines, tokens = text.split("\n"), blocks(text)
    done = open_items = size = 0
    for at, token in enumerate(tokens):
        open_items += token.nesting if token.tag == "li" else 0
        if not token.map or token.map[0] < done:
            continue
        start, stop = token.map
        written = lines[start:stop] if token.tag in ("p", "table", "code") or token.level == 0 else []
        if token.type == "heading_open" and token.level == 0:
            made = [(start, Block("\n".join(written), int(token.tag[1]), unmarked(tokens[at + 1].content)))]
        elif token.type == "fence":
            is_drawing = token.info.strip() == _DRAWING
            made = [(start, Block(f"{written[0]}…\n{token.markup}" if is_drawing else "\n".join(written)))]
        elif token.type == "paragraph_open" and open_items:
            made = _unwrapped(written, start)
        elif token.type == "table_open":
            made = []
            for row in _rows(_header(tokens, at), written, start):
                check_length(size := size + len(row[1].text))
                made.append(row)
        else:
            continue
        yield from ((line, Block(lines[line]), False) for line in range(done, start))
        yield from ((line, block, token.type == "fence") for line, block in made)
        done = stop
    yield from ((line, Block(lines[line]), False) for line in range(done, len(lines)))


def _unwrapped(written: list[str], start: int) -> list[tuple[int, Block]]:
    """A list item on one line. A line below it that is not indented was hardly meant as part of it."""
    joined: list[tuple[int, list[str]]] = []
    for at, line in enumerate(written, start):
        if joined and line.removeprefix("> ").startswith((" ", "\t")):
            joined[-1][1].append(line.removeprefix("> ").strip())
        else:
            joined.append((at, [line.rstrip()]))
    return [(at, Block(" ".join(pieces))) for at, pieces in joined]


def _header(tokens: list[Token], table_at: int) -> list[str]:
    names = []
    while (token := tokens[table_at]).type != "tr_close":
        if token.type == "inline":
            names.append(unmarked(token.content))
        table_at += 1
    return names


def _rows(header: list[str], written: list[str], start: int) -> Iterator[tuple[int, Block]]:
    """A paragraph for each row. The cells are taken from its line, since the parser drops any too many."""
    rows = [escapedSplit(line.lstrip("> \t").removeprefix("|")) for line in written[2:]]
    filled = {column for row in rows for column, cell in enumerate(row) if cell.strip()}
    yield start, Block("")
    if any(name and column not in filled for column, name in enumerate(header)):  # no row would show it
        yield start, Block(tables.labelled((), header) + "\n")
    for line, row in enumerate(rows, start + 2):
        if text := tables.labelled(header, row):
            yield line, Block(text + "\n")
