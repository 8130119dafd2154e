"""Typed problems, worked out exactly and step by step."""
