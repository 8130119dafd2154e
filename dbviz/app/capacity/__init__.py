"""Sharing one machine's processors and memory among a class. ``docs/memory.md`` states the rules."""
