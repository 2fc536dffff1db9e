"""Units of time and money, and how they are written."""

from fractions import Fraction

from tablee.locales import Message, msg

TOUR, MINUTE, HOUR, DAY, WEEK = 3, 60, 3_600, 86_400, 604_800
_UNITS = {"week": WEEK, "day": DAY, "hour": HOUR, "minute": MINUTE, "tour": TOUR}


def duration(seconds: int) -> Message:
    """In the largest unit that fits, with the next one if something is left."""
    parts = []
    for unit, size in _UNITS.items():
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(msg(f"scholar.time.{unit}", count=count))
    return msg("table.words", items=tuple(parts[:2]) or (msg("scholar.time.tour", count=0),))


def decimal(value: float | Fraction) -> Message:
    """To the hundredth, with each language's own separator."""
    whole, _, part = f"{abs(float(value)):.2f}".rstrip("0").partition(".")
    if value < 0:
        whole = f"−{whole}"
    return msg("scholar.decimal", whole=whole, part=part) if part else msg("table.list", items=(whole,))


def money(cents: int) -> Message:
    """A purse counts hundredths of a PE, since prices go by halves and sales by percentages."""
    return msg("scholar.money", amount=decimal(cents / 100))
