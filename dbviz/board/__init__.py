"""Grabbing clusters: from a gesture to an edit to a picture. It needs NumPy, but no other heavy library."""
