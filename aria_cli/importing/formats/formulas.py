"""Formulas, exponents and indices as one line of text, from MathML or from Word's equations."""

from xml.etree.ElementTree import Element

from bs4 import Tag

_SIGNS = "0123456789+-−=()"
_RAISED = str.maketrans(_SIGNS, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾")
_LOWERED = str.maketrans(_SIGNS, "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎")
_ORDINALS = ("st", "nd", "rd", "th", "e", "er", "re", "ème", "o", "a", "º", "ª")


def raised(text: str) -> str:
    """A superscript that cannot be taken for part of the number before it."""
    if not text.strip(_SIGNS + ", ") and any(map(str.isdigit, text)):
        return text.translate(_RAISED)
    return text if text in _ORDINALS or not text[:1].isalnum() else f"^{_grouped(text)}"


def lowered(text: str) -> str:
    """A subscript, likewise."""
    return text.translate(_LOWERED) if not text.strip(_SIGNS + " ") else f"_{_grouped(text)}"


def from_mathml(element: Tag) -> str:
    """What a MathML element shows."""
    children = [from_mathml(child) for child in element.find_all(recursive=False)]
    match element.name, children:
        case "annotation" | "annotation-xml" | "mphantom", _:
            return ""
        case _, []:
            return element.get_text().strip("\u2061\u2062\u2063 \n\t")  # invisible operators
        case "mfrac", [above, below]:
            return _fraction(above, below)
        case "msup" | "mover", [base, above]:
            return _scripted(base, "", above)
        case "msub" | "munder", [base, below]:
            return _scripted(base, below, "")
        case "msubsup" | "munderover", [base, below, above]:
            return _scripted(base, below, above)
        case "mroot", [base, degree]:
            return _root(base, degree)
        case "msqrt", _:
            return _root("".join(children), "")
        case "mfenced", _:
            return f"{element.get('open', '(')}{', '.join(children)}{element.get('close', ')')}"
    return {"mtable": "; ", "mtr": ", "}.get(element.name, "").join(children)


def from_word(element: Element) -> str:
    """What an element of Office Math shows."""
    children = [(_name(child), from_word(child)) for child in element]
    part = dict(children)
    base, below, above = (part.get(name, "") for name in ("e", "sub", "sup"))
    bases = [text for name, text in children if name == "e"]
    match _name(element):
        case "t":
            return element.text or ""
        case "del":
            return ""
        case "f":
            return _fraction(part.get("num", ""), part.get("den", ""))
        case "sSup" | "sSub" | "sSubSup":
            return _scripted(base, below, above)
        case "limLow":
            return _scripted(base, part.get("lim", ""), "") + " "
        case "nary":
            return f"{_scripted(_sign(element, 'chr', '∫'), below, above)} {base}"
        case "rad":
            return _root(base, part.get("deg", ""))
        case "d":
            inner = _sign(element, "sepChr", "|").join(bases)
            return _sign(element, "begChr", "(") + inner + _sign(element, "endChr", ")")
        case "acc":
            return base + _sign(element, "chr", "\u0302")
        case "func":
            return f"{part.get('fName', '')} {base}"
        case "mr":
            return ", ".join(bases)
        case "m" | "eqArr":
            return "; ".join(text for _, text in children if text)
    return "".join(text for _, text in children)


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _sign(element: Element, name: str, default: str) -> str:
    """A character that the element's properties name."""
    found = element.find(f"{element.tag}Pr/{{*}}{name}")
    return default if found is None else next(iter(found.attrib.values()), default)


def _grouped(text: str) -> str:
    is_closed = text[:1] == "(" and text.find(")") == len(text) - 1
    return text if len(text) < 2 or is_closed or text.replace(".", "").isalnum() else f"({text})"


def _fraction(above: str, below: str) -> str:
    is_single = len(below) == 1 or below.isdecimal() or below.startswith("(")
    return f"({_grouped(above)}/{_grouped(below) if is_single else f'({below})'})"


def _root(base: str, degree: str) -> str:
    return f"{raised(degree)}√({base})"


def _scripted(base: str, below: str, above: str) -> str:
    exponent = raised(above) if not above.strip(_SIGNS + "′″*") else f"^{_grouped(above)}"
    return _grouped(base) + lowered(below) + exponent
