"""Take in a file, or the files of a folder that a browser sends as a form."""

from pathlib import Path
from urllib.parse import unquote
from zipfile import ZipFile

from fastapi import Request
from python_multipart.multipart import File, create_form_parser

from tablee.errors import BadInput
from tablee.table.files.bundles import MOST_FILES
from tablee.web.server.uploads import from_body, receive


async def _zipped_form(request: Request, folder: Path) -> Path:
    """Each field is named by its file's path, percent-encoded. As a zip, it meets the same checks as any other."""

    def on_file(file: File) -> None:
        if len(archive.filelist) >= MOST_FILES:
            raise BadInput("table.bundle.too_many_files", limit=MOST_FILES)
        file.file_object.seek(0)
        archive.writestr(unquote(file.field_name or b"?"), file.file_object.read())

    headers = {"Content-Type": request.headers["content-type"].encode("latin-1")}
    with ZipFile(folder / "upload", "w") as archive:
        try:
            await receive(request, create_form_parser(headers, None, on_file, {"UPLOAD_DIR": str(folder)}).write)
        except ValueError:
            raise BadInput("web.error.bad_field", field="file") from None
    return folder / "upload"


async def received(request: Request, folder: Path) -> Path:
    if request.headers.get("content-type", "").startswith("multipart/form-data"):
        return await _zipped_form(request, folder)
    return (await from_body(request, folder)).file
