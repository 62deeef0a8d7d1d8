"""All that we use of Numba's private interface: a safer cache, and a quicker way to compile.

Importing this fails on a Numba that it is not known to fit. `jit` then uses the public interface.
"""

import hashlib
import inspect
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, codegen, compiler, serialize
from numba.core.runtime import rtsys
from numba.extending import lower_builtin, type_callable

from spellhelper import storage
from spellhelper.errors import SetupError

OLDEST_TESTED, NEWEST_TESTED = (0, 62), (0, 68)

_DIGEST_BYTES = hashlib.sha256().digest_size
_NEEDED = (
    (compiler.CompileResult, "_rebuild _reduce"),
    (codegen.JITCodeLibrary, "_optimize_functions finalize"),
    (rtsys, "initialize"),
)

if not OLDEST_TESTED <= numba.version_info.short <= NEWEST_TESTED:
    raise ImportError(f"Numba {numba.__version__} is untested.")
if not all(hasattr(owner, name) for owner, names in _NEEDED for name in names.split()):
    raise ImportError("Numba's private interface has changed.")


class KernelCache(caching.NullCache):  # type: ignore[misc]
    """One file for each compiled signature, led by a digest of its content and of the sources.

    Numba's own cache misses changes to callees in other files, runs damaged code unchecked, and
    fails where no folder is writable.
    """

    def __init__(self, function: Callable[..., Any], sources: bytes) -> None:
        source = Path(inspect.getfile(function))
        self._name = f"{source.stem}.{function.__name__}"
        self._folder = source.parent
        self._sources = sources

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


def register_for_linking(function: Callable[..., Any], *, inline: bool) -> None:
    """Let kernels call a function that does not allocate, and link it into each as plain IR.

    Numba would optimise it and make machine code of it alone, and then again in every caller, and
    all that once more for each constant that is passed to it.
    """

    @cache
    def compile_for(*types: Any) -> Any:
        target = numba.core.registry.cpu_target
        flags = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.no_rewrites, flags.nrt, flags.forceinline = True, False, inline
        flags.error_model = "numpy"
        library = _UnoptimisedLibrary(target.target_context.codegen(), function.__name__)
        contexts = target.typing_context, target.target_context
        return compiler.compile_extra(*contexts, function, types, None, flags, {}, library)

    def signature_for(*types: Any) -> Any:
        return compile_for(*map(numba.types.unliteral, types)).signature

    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        compiled = compile_for(*signature.args)
        context.add_linking_libs(compiled.library.with_callees())
        return context.call_internal(builder, compiled.fndesc, signature, arguments)

    signature_for.__signature__ = inspect.signature(function)  # type: ignore[attr-defined]
    type_callable(function)(lambda _: signature_for)
    lower_builtin(function, numba.types.VarArg(numba.types.Any))(call)


class _UnoptimisedLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Code that is only ever linked into other code."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True

    def with_callees(self) -> list[Any]:
        """What a caller has to link, callers first. Nothing has been linked into this library."""
        return list(dict.fromkeys([self, *self._linking_libraries]))
