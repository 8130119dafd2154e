"""Datasets: generated, bundled, or read from a table."""
