"""Arithmetic, in symbols or in words, without `eval`. Every number is bounded, so every sum is quick."""

import decimal
import re
from collections.abc import Callable
from decimal import Decimal

from aria_cli.errors import AriaError
from aria_cli.language.phrases import LANGUAGES, table

MAX_CHARS = 500
MAX_DEPTH = 50
_CONTEXT = decimal.Context(prec=60, Emax=9_999, Emin=-9_999, rounding=decimal.ROUND_HALF_UP)
_SHOWN_DIGITS = 12
_SYMBOLS = str.maketrans("×·÷−（）％＋", "**/-()%+")
_TOKEN = r"\d+(?:[.,]\d+)*(?:e[+-]?\d+)?|\.\d+|\*\*|[a-z]+|\S"
_FUNCTIONS: dict[str, Callable[[Decimal], Decimal]] = {
    "sqrt": Decimal.sqrt,
    "√": Decimal.sqrt,
    "abs": abs,
    "ln": Decimal.ln,
    "log": Decimal.log10,
    "exp": Decimal.exp,
    "round": Decimal.to_integral_value,
}
_PI = Decimal("3.14159265358979323846264338327950288")


class NotArithmeticError(AriaError):
    """The text is not a sum."""

    def __init__(self) -> None:
        super().__init__("That is not arithmetic that I can read.", "Use numbers, + - * / ^ % and brackets.")


class NoResultError(AriaError):
    """The sum is well formed, but has no result that can be shown."""


def sum_in(message: str, language: str) -> str | None:
    """The arithmetic that is all a message asks for, as symbols; None if it asks anything else."""
    if len(message) > MAX_CHARS or not any(map(str.isdigit, message)):
        return None
    text = message.lower().replace("’", "'").translate(_SYMBOLS)
    spoken = {
        word: sign for each in LANGUAGES for word, sign in table("commands", each)["arithmetic"].items()
    }
    phrases = "|".join(sorted(spoken, key=len, reverse=True))
    text = re.sub(rf"(?<![a-z])(?:{phrases})(?![a-z])", lambda found: f" {spoken[found[0]]} ", text)
    text = re.sub(r"(?<=[\d ])x(?=[\d ])", "*", re.sub("[$€£¥]", "", text))
    text = " ".join(text.split()).strip("?？=。:, ").rstrip(".")
    if language == "de":
        text = re.sub(r"\.(?=\d{3}(?!\d))", "", text).replace(",", ".")
    # A bare number, a date, a phone number or "24/7" is no sum, unless a result is asked for.
    bare = re.fullmatch(r"\+?[\d ./()-]+", message) and not re.search(r" [/-] ", message)
    if bare or re.fullmatch(r"[-+]?[\d.,]+ ?%?|\d{4}-\d\d-\d\d|\d+/\d+/\d+", text):
        return None
    try:
        calculate(text)
    except NotArithmeticError:
        return None
    except NoResultError:
        pass
    return text


def calculate(expression: str) -> str:
    """The result, exact where it is short, else to twelve digits."""
    if len(expression) > MAX_CHARS:
        raise NotArithmeticError
    try:
        with decimal.localcontext(_CONTEXT):
            return _shown(_Parser(re.findall(_TOKEN, expression.lower().translate(_SYMBOLS))).whole())
    except decimal.Overflow:
        raise NoResultError("The result is too large to work out.") from None
    except ZeroDivisionError:
        raise NoResultError("That divides by zero, so it has no result.") from None
    except decimal.DecimalException:
        raise NoResultError("That has no result that I can work out.") from None


def _shown(value: Decimal) -> str:
    if not value.is_finite():
        raise decimal.InvalidOperation
    if not value:
        return "0"
    if not -12 < value.adjusted() < 50:
        return f"{value.normalize(decimal.Context(prec=_SHOWN_DIGITS)):e}"
    digits = decimal.Context(prec=max(_SHOWN_DIGITS, value.adjusted() + 5), rounding=decimal.ROUND_HALF_UP)
    return f"{value.normalize(digits):f}"


class _Parser:
    """Recursive descent, from the operators that bind loosest to those that bind tightest."""

    def __init__(self, tokens: list[str]) -> None:
        self._tokens = [*tokens, "", ""]
        self._at = 0
        self._depth = 0

    def whole(self) -> Decimal:
        value = self._sum()
        if self._tokens[self._at]:
            raise NotArithmeticError
        return value

    def _take(self, *wanted: str) -> str | None:
        if self._tokens[self._at] not in wanted:
            return None
        self._at += 1
        return self._tokens[self._at - 1]

    def _sum(self) -> Decimal:
        value = self._product()
        while sign := self._take("+", "-"):
            start, term = self._at, self._product()
            if self._tokens[start + 1 : self._at] == ["%"]:  # "80 + 15%" adds 15% of 80
                term *= value
            value = value + term if sign == "+" else value - term
        return value

    def _product(self) -> Decimal:
        value = self._signed()
        while sign := self._take("*", "of", "off", "/", "mod", "%"):
            other = self._signed()
            if sign in ("*", "of", "off"):
                value = (1 - value if sign == "off" else value) * other
            elif not other:
                raise ZeroDivisionError
            else:
                value = value / other if sign == "/" else (value % other + other) % other
        return value

    def _signed(self) -> Decimal:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise NotArithmeticError
        if sign := self._take("-", "+"):
            value = -self._signed() if sign == "-" else self._signed()
        else:
            value = self._atom()
            if self._take("^", "**"):
                value **= self._signed()
            if not re.match(r"[\d(]", self._tokens[self._at + 1]) and self._take("%"):
                value /= 100
        self._depth -= 1
        return value

    def _atom(self) -> Decimal:
        if name := self._take(*_FUNCTIONS):
            return _FUNCTIONS[name](self._atom() if self._tokens[self._at] == "(" else self._signed())
        if self._take("pi", "π"):
            return _PI
        if self._take("("):
            value = self._sum()
            if not self._take(")"):
                raise NotArithmeticError
            return value
        number = re.sub(r",(?=\d{3}(?!\d))", "", self._tokens[self._at]).replace(",", ".")
        if not re.fullmatch(r"\d*\.?\d+(?:e[+-]?\d+)?", number):
            raise NotArithmeticError
        self._at += 1
        return +Decimal(number)
