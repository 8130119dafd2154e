"""Many partitions of the same points, and which of them each index prefers."""
