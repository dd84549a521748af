"""Benchmarks that run Lancer and its peers side by side. See docs/benchmarks.md."""
