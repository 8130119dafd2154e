"""Clustering, scenes, sweeps, findings and worked solutions, all as plain data."""
