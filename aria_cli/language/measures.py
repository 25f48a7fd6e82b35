"""The units that a quantity can have: what each measures, how they convert, and how they are written."""

CURRENCIES = ("GBP", "EUR", "USD", "CHF", "CAD", "AUD", "JPY", "CNY", "INR", "SEK", "NOK", "DKK", "PLN")
RACE_TIME, CLOCK = "m:s", "clock"  # in seconds; in minutes after midnight
_DAY = 86_400
# Each unit's size in the smallest common unit of its dimension.
_SIZES: dict[str, dict[str, float]] = {
    "length": {
        "mm": 0.001, "cm": 0.01, "m": 1, "km": 1000, "in": 0.0254, "ft": 0.3048, "yd": 0.9144, "mi": 1609.344,
    },
    "mass": {
        "mg": 0.001, "g": 1, "kg": 1000, "t": 1e6, "oz": 28.349523125, "lb": 453.59237, "st": 6350.29318,
    },
    "volume": {"ml": 0.001, "l": 1},  # gallons differ between countries, so they stay apart
    "duration": {
        "s": 1, RACE_TIME: 1, "min": 60, "h": 3600,
        "day": _DAY, "week": 7 * _DAY, "month": 30.4375 * _DAY, "year": 365.25 * _DAY,
    },
}  # fmt: skip
_DIMENSIONS = {unit: name for name, sizes in _SIZES.items() for unit in sizes}
_SIGNS = {"GBP": "£", "EUR": "€", "USD": "$", "JPY": "¥", "INR": "₹"}


def dimension(unit: str) -> str:
    """What the unit measures. One that is like no other is its own dimension."""
    return "money" if unit in CURRENCIES else _DIMENSIONS.get(unit, unit)


def converts(unit: str, other: str) -> bool:
    """Currencies never do."""
    return unit == other or _DIMENSIONS.get(unit, unit) == _DIMENSIONS.get(other, other)


def converted(value: float, unit: str, to: str) -> float:
    if unit == to:
        return value
    sizes = _SIZES[_DIMENSIONS[unit]]
    return value * sizes[unit] / sizes[to]


def written(value: float, unit: str, language: str = "en") -> str:
    """The value with its unit. German thousands get no point, which programs would misread."""
    if unit in (RACE_TIME, CLOCK):
        minutes, seconds = divmod(round(value), 60)
        hours = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
        return f"{hours}:{seconds:02}"
    number = f"{value:,.2f}".removesuffix(".00")
    if "." in number and unit not in CURRENCIES:
        number = number.rstrip("0")
    if language == "de":
        return f"{number.replace(',', '').replace('.', ',')} {_SIGNS.get(unit, unit)}".strip()
    return f"{_SIGNS[unit]}{number}" if unit in _SIGNS else f"{number} {unit}".strip()
