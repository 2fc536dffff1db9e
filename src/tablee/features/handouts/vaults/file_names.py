"""A page is named after its file. Signs that a file's name cannot hold go out as their full-width twins."""

_FORBIDDEN = '/\\:*?"<>|'
_FULL_WIDTH = 0xFEE0
_DOT = chr(ord(".") + _FULL_WIDTH)
_OUT = {ord(sign): ord(sign) + _FULL_WIDTH for sign in _FORBIDDEN}
_IN = {wide: sign for sign, wide in _OUT.items()} | {ord(_DOT): ord(".")}


def file_name(name: str) -> str:
    """A leading dot would hide it, and Windows drops a trailing one."""
    name = name.translate(_OUT)
    name = _DOT + name[1:] if name.startswith(".") else name
    return name[:-1] + _DOT if name.endswith(".") else name


def page_name(stem: str) -> str:
    return " ".join(stem.translate(_IN).split())


def folder_name(step: str) -> str:
    """A slash would make two folders of it."""
    name = page_name(step)
    return step if "/" in name or "\\" in name or not name.strip(".") else name
