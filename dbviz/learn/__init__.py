"""Lessons, exercises and challenges."""
