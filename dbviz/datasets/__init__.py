"""Points to look at: generated, bundled, or from a teacher's folder."""
