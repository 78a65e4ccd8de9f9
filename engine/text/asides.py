"""Moved to markup.py."""

from engine.text.markup import asides, blanked, plain, punctuated  # noqa: F401
