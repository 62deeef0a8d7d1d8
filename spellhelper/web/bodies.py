"""Receiving a request's body, within limits of size and time."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from tempfile import SpooledTemporaryFile

from starlette.requests import Request

from spellhelper.errors import InputError, LimitError, Message

MAX_UPLOAD_BYTES = 32 * 2**20
MAX_COMMAND_BYTES = 16 * 2**10
IN_MEMORY_BYTES = 2**20
"""A larger body waits on disk, so that any number of uploads can arrive at once."""
STALL_SECONDS = 15.0


class TooLargeError(LimitError):
    """A request's body is past its limit."""


class StalledError(InputError):
    """A request's body stopped coming."""


@asynccontextmanager
async def received(request: Request, limit: int) -> AsyncIterator[Callable[[], bytes]]:
    """Wait for the whole body, and give a function that reads it."""
    size = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} KB"
    too_large = TooLargeError(Message("over-limit", f"That is over {size}", "send a smaller one."))
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    with SpooledTemporaryFile(IN_MEMORY_BYTES) as file:
        chunks = request.stream()
        try:
            while chunk := await asyncio.wait_for(anext(chunks), STALL_SECONDS):
                if file.tell() + len(chunk) > limit:
                    raise too_large
                file.write(chunk)
        except TimeoutError:
            raise StalledError(Message("stalled", "The upload stopped", "send it again.")) from None

        def read() -> bytes:
            file.seek(0)
            return file.read()

        yield read
