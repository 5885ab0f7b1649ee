"""Compiling the hot loops with numba."""

import os
from collections.abc import Callable
from typing import TypeVar, cast

import numpy as np
import platformdirs

from iutools.errors import require_extra

require_extra("statistical", "numba")
# By default, numba would keep its machine code beside our source.
os.environ.setdefault("NUMBA_CACHE_DIR", str(platformdirs.user_cache_path("iutools") / "numba"))

import numba  # noqa: E402

Function = TypeVar("Function", bound=Callable[..., object])


def compiled(function: Function) -> Function:
    """It then runs without the interpreter's lock, so threads can share a model."""
    return cast(Function, numba.njit(cache=True, nogil=True)(function))


@compiled
def mix(digest: int, symbol: int) -> int:
    """A 64-bit hash, one symbol longer. Stored tables depend on it."""
    value = (np.uint64(digest) ^ np.uint64(symbol + 7)) * np.uint64(0x9E3779B97F4A7C15)
    return np.int64(value ^ (value >> np.uint64(31)))  # type: ignore[return-value]
