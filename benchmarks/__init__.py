"""Figures for speed, memory and the bus, each beside its baseline in one run: `python -m benchmarks`."""
