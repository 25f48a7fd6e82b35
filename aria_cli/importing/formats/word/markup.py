"""Word's XML by the names of its elements, in whichever namespace a file has them."""

from xml.etree.ElementTree import Element


def name_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def attribute(element: Element, name: str) -> str:
    return next((text for key, text in element.attrib.items() if key.rpartition("}")[2] == name), "")


def value(element: Element, path: str) -> str | None:
    """The value of the property at a path such as "pPr/pStyle". None if it is not set."""
    found = element.find("/".join(f"{{*}}{step}" for step in path.split("/")))
    return None if found is None else attribute(found, "val")


def number(text: str | None, default: int = 0) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 10 else default


def text_of(element: Element) -> str:
    return "".join(text.text or "" for text in element.iterfind(".//{*}t"))
