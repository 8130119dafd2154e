"""The ratio map, its bars and the build-up of the index."""
