"""Check a picture that comes back in a file, as some table stored it."""

import re

from tablee.errors import BadInput
from tablee.table.files.imaging import check_prepared, picture_id
from tablee.table.files.map_pictures import check_map_picture, is_map_picture


def check_stored_picture(id: str, data: bytes, place: str) -> None:
    """A map's id is random. Any other is the hash of its bytes."""
    if is_map_picture(id) and re.fullmatch("[0-9a-f]+", id):
        check_map_picture(data, place)
    elif picture_id(data) == id:
        check_prepared(data, place)
    else:
        raise BadInput("table.file.invalid", place=place)
