"""Compiling hot loops with Numba. Importing this module imports Numba, which takes a while."""

import hashlib
import inspect
import os
import pickle
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast, overload

import numba
from numba.core import caching, compiler, event, serialize
from numba.core.runtime import rtsys
from numba.extending import intrinsic

from spellhelper import storage
from spellhelper.errors import SetupError

Function = TypeVar("Function", bound=Callable[..., Any])

_DIGEST_BYTES = hashlib.sha256().digest_size
_SHARED_SOURCES = Path(__file__), Path(__file__).with_name("arraytrie.py")


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(*, inline: bool = False, allocates: bool = True) -> Callable[[Function], Function]: ...
def kernel(function: Any = None, /, *, inline: bool = False, allocates: bool = True) -> Any:
    """Compile a function on its first call, to cached machine code that releases the GIL.

    A kernel may use kernels and constants from its own folder and from `arraytrie`: a change
    to any of those files compiles it afresh. Indices and divisors are not checked.

    Args:
        inline: Merge the function into the kernels that call it.
        allocates: False promises that it neither makes nor returns an array, which spares it
            all reference counting.
    """

    def decorate(plain: Any) -> Any:
        compiled = numba.njit(
            plain,
            nogil=True,
            forceinline=inline,
            error_model="numpy",
            no_cfunc_wrapper=True,
            _nrt=allocates,
        )
        if plain.__closure__ is None:
            compiled._cache = _KernelCache(plain)
        return compiled

    return decorate(function) if function else decorate


@contextmanager
def on_compile(callback: Callable[[], object]) -> Iterator[None]:
    """Call back once if a kernel has to be compiled in the block, just before that starts."""
    pending = [callback]

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            if pending:
                pending.pop()()

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield


class NotCachedError(Exception):
    """A kernel would have had to be compiled."""


@contextmanager
def cached_only() -> Iterator[None]:
    """In the block, this thread raises `NotCachedError` where it would start to compile."""
    thread = threading.current_thread()

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            if threading.current_thread() is thread:
                raise NotCachedError

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield


class _KernelCache(caching.NullCache):  # type: ignore[misc]
    """One file for each compiled signature, led by a digest of its content and of the sources.

    Numba's own cache misses changes to callees in other files, runs damaged code unchecked, and
    fails where no folder is writable.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        source = Path(inspect.getfile(function))
        self._name = f"{source.stem}.{function.__name__}"
        self._folder = source.parent
        self._sources = _digest_of_sources(source.parent)

    def load_overload(self, signature: object, context: Any) -> Any:
        rtsys.initialize(context)  # Enough to run code. Numba's own cache also loads the compiler.
        for path in self._places(signature, context):
            with suppress(OSError):
                content = path.read_bytes()
                digest, code = content[:_DIGEST_BYTES], content[_DIGEST_BYTES:]
                if digest == self._digest(code):
                    return compiler.CompileResult._rebuild(context, *pickle.loads(code))
        return None

    def save_overload(self, signature: object, result: Any) -> None:
        if result.library.has_dynamic_globals:
            return
        code = serialize.dumps(result._reduce())
        for path in self._places(signature, result.target_context):
            with suppress(SetupError, OSError):
                storage.write_atomically(path, self._digest(code) + code)
                return

    def _digest(self, code: bytes) -> bytes:
        return hashlib.sha256(self._sources + code).digest()

    def _places(self, signature: object, context: Any) -> list[Path]:
        """Where the code may be kept, best first."""
        machine = context.codegen().magic_tuple(), sys.implementation.cache_tag
        key = repr((str(signature), machine, self._folder, numba.config.BOUNDSCHECK))
        name = f"{self._name}-{hashlib.sha256(key.encode()).hexdigest()[:16]}.kernel"
        first = os.environ.get("NUMBA_CACHE_DIR") or self._folder / "__pycache__"
        return [Path(first, name), storage.cache_dir() / "kernels" / name]


@cache
def _digest_of_sources(folder: Path) -> bytes:
    digest = hashlib.sha256(f"{numba.__version__} {sys.version}".encode())
    for path in sorted({*folder.glob("[!.]*.py"), *_SHARED_SOURCES}):
        digest.update(os.fsencode(path.name) + path.read_bytes())
    return digest.digest()


def _bit_counter(emit: Callable[[Any, Any, Any], Any]) -> Callable[[Any], int]:
    """Wrap one processor instruction that takes an integer of any width and gives an int64."""

    def count_bits(_: Any, bits: Any) -> Any:
        def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
            count = emit(context, builder, arguments[0])
            return context.cast(builder, count, bits, numba.int64)

        return (numba.int64(bits), generate) if isinstance(bits, numba.types.Integer) else None

    return cast(Callable[[Any], int], intrinsic(count_bits))


popcount = _bit_counter(lambda _, builder, bits: builder.ctpop(bits))
"""In a kernel: how many bits of an integer are set."""

trailing_zeros = _bit_counter(
    lambda context, builder, bits: builder.cttz(bits, context.get_constant(numba.boolean, False))
)
"""In a kernel: the place of an integer's lowest set bit, or its width if it is 0."""
