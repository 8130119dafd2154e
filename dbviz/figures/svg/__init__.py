"""Drawings as keyed SVG shapes. Nothing here knows of clusters."""
