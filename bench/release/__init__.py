"""Lancer against its last release, on the same files."""
