"""Keeping memory down when many jobs wait for the language model, each on a thread of its own."""

import ctypes
import os
import platform

M_ARENA_MAX = -8  # from glibc's malloc.h
ARENAS = 2
IS_GLIBC = platform.libc_ver()[0] == "glibc"


def share_between_threads() -> None:
    """MKL and glibc otherwise keep some 20 MB for each thread that has run a model. Call it before any has."""
    os.environ.setdefault("MKL_DISABLE_FAST_MM", "1")
    if IS_GLIBC and "MALLOC_ARENA_MAX" not in os.environ:
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, ARENAS)


def give_back_freed() -> None:
    """Tensors of ever new sizes leave holes in the heap, which glibc otherwise keeps: hundreds of MB in an evening."""
    if IS_GLIBC:
        ctypes.CDLL(None).malloc_trim(0)
