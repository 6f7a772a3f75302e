"""PDFium's C functions, called many times over straight into arrays.

ctypes spends more on checking arguments than PDFium spends on answering, so these calls go unchecked:
every pointer must come from `pointers` or `same`, since a bare integer would be cut to 32 bits.
"""

import ctypes
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain, islice, repeat, starmap
from typing import Any

import numpy as np
import pypdfium2.raw as raw
from numpy.typing import NDArray

from suchlike.arrays import Ints

Handles = list[object]

_BATCH = 512  # calls between copies out of the scratch space; making its pointers costs start-up time
_SLOT = 24  # bytes: the largest answer is a matrix of six floats
_OUTPUTS = 4  # the most output arguments that a function has

_scratch = np.zeros((_OUTPUTS, _BATCH, _SLOT), np.uint8)
_memory = (ctypes.c_char * _scratch.size).from_buffer(_scratch.data)
_slots = [[ctypes.byref(_memory, (k * _BATCH + i) * _SLOT) for i in range(_BATCH)] for k in range(_OUTPUTS)]


@cache
def _unchecked(name: str, returns: Any) -> Callable[..., int]:
    # PYFUNCTYPE keeps the interpreter lock, which takes longer to drop and regain than these calls last.
    function: Any = ctypes.cast(getattr(raw, name), ctypes.PYFUNCTYPE(returns))
    function.argtypes = None
    return function  # type: ignore[no-any-return]


def _calls(name: str, returns: Any, *arguments: Iterable[Any]) -> Iterator[int]:
    # ctypes wants its arguments in a tuple: `zip` reuses one, where `map` would make one for each call.
    return starmap(_unchecked(name, returns), zip(*arguments, strict=False))


def pointers(addresses: Ints) -> Handles:
    return list(map(ctypes.c_void_p.from_param, addresses.tolist()))


def same(handle: Any) -> Iterator[object]:
    """One of pypdfium2's raw handles as the argument of every call."""
    return repeat(ctypes.byref(handle.contents))


def integers(name: str, count: int, *arguments: Iterable[Any]) -> Ints:
    """What `count` calls return, each taking the next item of every argument."""
    return np.fromiter(_calls(name, ctypes.c_int, *arguments), np.intp, count)


def addresses(name: str, count: int, *arguments: Iterable[Any]) -> Ints:
    """As `integers`, for a function that returns a handle."""
    return np.fromiter(_calls(name, ctypes.c_size_t, *arguments), np.uintp, count)


def handles(name: str, *arguments: Iterable[Any]) -> Handles:
    """As `addresses`, ready to be the arguments of other calls."""
    return list(map(ctypes.c_void_p.from_param, _calls(name, ctypes.c_size_t, *arguments)))


@cache
def _written(dtype: Any, each: int, fields: int) -> NDArray[Any]:
    return np.transpose(_scratch.view(dtype)[:each, :, :fields], (0, 2, 1))


def outputs(
    name: str, count: int, *arguments: Iterable[Any], dtype: type = np.float32, each: int = 1, fields: int = 1
) -> NDArray[Any]:
    """What `count` calls write to their last `each` arguments, which are structures of `fields` numbers.

    The result has a row for each number and a column for each call. A call that fails leaves zeros.
    """
    calls = _calls(name, None, *arguments, *map(chain.from_iterable, map(repeat, _slots[:each])))
    written = _written(dtype, each, fields)
    result = np.empty((each, fields, count), np.float64 if written.dtype.kind == "f" else np.intp)
    for start in range(0, count, _BATCH):
        size = min(_BATCH, count - start)
        _scratch[:each, :size] = 0
        deque(islice(calls, size), maxlen=0)
        result[:, :, start : start + size] = written[:, :, :size]
    return result.reshape(each * fields, count)


def string(function: Callable[..., int], handle: Any) -> str:
    """What a function writes to a buffer of UTF-16, having first been asked for its size."""
    buffer = ctypes.create_string_buffer(function(handle, None, 0))
    function(handle, buffer, len(buffer))
    return buffer.raw.decode("utf-16-le", "replace").rstrip("\0")
