"""Moved to markup.py."""

from engine.text.markup import prose  # noqa: F401
