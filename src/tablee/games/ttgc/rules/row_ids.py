"""Keys for what lives inside a sheet, and so has no id from the table."""

import re
from hashlib import sha256


def short_key(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:10]


def is_short_key(text: str) -> bool:
    return re.fullmatch("[0-9a-f]{10}", text) is not None
