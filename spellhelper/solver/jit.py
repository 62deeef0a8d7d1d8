"""Compiling hot loops with Numba. Importing this module imports Numba, which takes a while."""

import hashlib
import inspect
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast, overload

import numba
from numba.core import event
from numba.extending import intrinsic, register_jitable

try:
    from spellhelper.solver import jit_private
except (ImportError, AttributeError):
    USES_PRIVATE_INTERFACE = False
else:
    USES_PRIVATE_INTERFACE = True

Function = TypeVar("Function", bound=Callable[..., Any])

_SHARED_SOURCES = ("jit.py", "jit_private.py", "arraytrie.py")
_helpers: set[Any] = set()


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(*, inline: bool = False, allocates: bool = True) -> Callable[[Function], Function]: ...
def kernel(function: Any = None, /, *, inline: bool = False, allocates: bool = True) -> Any:
    """Compile a function on its first call, to cached machine code that releases the GIL.

    A kernel may use code and constants from `arraytrie`, from its own folder, and from a folder
    from which its module imports a helper: a change to any of those files compiles it afresh.
    Indices and divisors are not checked.

    Args:
        inline: Merge the function into the kernels that call it.
        allocates: False promises that it neither makes nor returns an array, which spares it
            all reference counting.
    """

    def decorate(plain: Any) -> Any:
        compiled = numba.njit(
            plain, nogil=True, no_cfunc_wrapper=True, **_options(inline, allocates)
        )
        if plain.__closure__ is None:
            _keep_compiled(compiled, plain)
        return compiled

    return decorate(function) if function else decorate


def entry_point(function: Function) -> Function:
    """A kernel that does not allocate. Given a helper, it compiles that for Python to call."""
    return kernel(allocates=False)(function)


def helper(function: Function) -> Function:
    """Let kernels call a function that does not allocate, and merge it into each of them.

    It compiles much faster than a kernel. Python that calls it runs the plain function.
    """
    return _for_kernels(function, inline=True)


def subroutine(function: Function) -> Function:
    """A helper that is too large to merge into every caller."""
    return _for_kernels(function, inline=False)


def _for_kernels(function: Function, *, inline: bool) -> Function:
    _helpers.add(function)
    if USES_PRIVATE_INTERFACE:
        jit_private.register_for_linking(function, inline=inline)
    else:
        register_jitable(**_options(inline, allocates=False))(function)
    return function


def _options(inline: bool, allocates: bool) -> dict[str, object]:
    return {"forceinline": inline, "error_model": "numpy", "_nrt": allocates}


def _keep_compiled(compiled: Any, plain: Callable[..., Any]) -> None:
    callees = (one for one in plain.__globals__.values() if inspect.isfunction(one))
    functions = {plain, *_helpers.intersection(callees)}
    folders = {Path(inspect.getfile(function)).parent for function in functions}
    sources = b"".join(map(_digest_of_sources, sorted(folders)))
    if USES_PRIVATE_INTERFACE:
        compiled._cache = jit_private.KernelCache(plain, sources)
        return
    # Numba's cache sees only a kernel's own file change, but it names its files by the function.
    plain.__qualname__ += f"_{hashlib.sha256(sources).hexdigest()[:16]}"
    with suppress(RuntimeError):  # No folder is writable.
        compiled.enable_caching()


class NotCachedError(Exception):
    """A kernel would have had to be compiled."""


def on_compile(callback: Callable[[], object]) -> AbstractContextManager[None]:
    """Call back once if a kernel has to be compiled in the block, just before that starts."""
    pending = [callback]
    return _before_each_compile(lambda: pending and pending.pop()())


def cached_only() -> AbstractContextManager[None]:
    """In the block, this thread raises `NotCachedError` where it would start to compile."""
    thread = threading.current_thread()

    def refuse() -> None:
        if threading.current_thread() is thread:
            raise NotCachedError

    return _before_each_compile(refuse)


@contextmanager
def _before_each_compile(callback: Callable[[], object]) -> Iterator[None]:
    class CompileHook(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            callback()

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:compile", CompileHook()):
        yield


@cache
def _digest_of_sources(folder: Path) -> bytes:
    digest = hashlib.sha256(f"{numba.__version__} {sys.version}".encode())
    shared = (Path(__file__).with_name(name) for name in _SHARED_SOURCES)
    for path in sorted({*folder.glob("[!.]*.py"), *shared}):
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
