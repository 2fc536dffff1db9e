"""Take in a large file as it arrives. Starlette would keep it in memory, or in a temporary folder that may be there."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from fastapi import Request
from python_multipart.multipart import Field, File, create_form_parser
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from tablee.errors import BadInput


class Upload(NamedTuple):
    file: Path
    key: str
    """Sent again with the same key, it counts once."""


async def receive(request: Request, write: Callable[[bytes], int]) -> None:
    try:
        async for chunk in request.stream():
            await run_in_threadpool(write, chunk)
    except ClientDisconnect:
        raise BadInput("table.error.import_interrupted") from None


async def from_body(request: Request, folder: Path) -> Upload:
    file = folder / "upload"
    with file.open("wb") as opened:
        await receive(request, opened.write)
    return Upload(file, request.headers.get("idempotency-key", ""))


async def from_form(request: Request, folder: Path) -> Upload:
    """Its fields `file` and `key`."""
    fields: dict[bytes | None, bytes] = {}
    files: dict[bytes | None, File] = {}

    def on_field(field: Field) -> None:
        fields[field.field_name] = field.value or b""

    def on_file(file: File) -> None:
        opened.callback(file.close)
        files[file.field_name] = file

    headers = {"Content-Type": request.headers.get("content-type", "").encode("latin-1")}
    straight_to_disk = {"UPLOAD_DIR": str(folder), "MAX_MEMORY_FILE_SIZE": 0, "UPLOAD_DELETE_TMP": False}
    with ExitStack() as opened:
        try:
            parser = create_form_parser(headers, on_field, on_file, straight_to_disk)
            await receive(request, parser.write)
        except ValueError:
            raise BadInput("web.error.bad_field", field="file") from None
    # An empty file is never written, and is no campaign.
    empty = folder / "empty"
    empty.touch()
    name = files[b"file"].actual_file_name if b"file" in files else None
    return Upload(Path(os.fsdecode(name)) if name else empty, fields.get(b"key", b"").decode("latin-1"))
