"""The page's own files. They are listed at the start, so no request can name another."""

from functools import partial
from hashlib import sha256
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from spellhelper.storage import PACKAGE_DATA

PAGE = Path(__file__).parent / "page"
FONTS = "Poppins-Regular.ttf", "Poppins-Bold.ttf"
MEDIA_TYPES = {  # Not from `mimetypes`: on Windows it reads the registry, which is often wrong.
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}


def file_routes() -> list[Route]:
    files = {
        "/": PAGE / "index.html",
        **{f"/fonts/{name}": PACKAGE_DATA / name for name in FONTS},
        **{f"/{file.relative_to(PAGE).as_posix()}": file for file in PAGE.rglob("*")},
    }
    return [
        Route(address, partial(_send, file))
        for address, file in files.items()
        if file.suffix in MEDIA_TYPES
    ]


async def _send(file: Path, request: Request) -> Response:
    content = file.read_bytes()
    headers = {"ETag": f'"{sha256(content).hexdigest()[:16]}"'}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(content, headers=headers, media_type=MEDIA_TYPES[file.suffix])
