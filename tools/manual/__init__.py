"""Keeps the manual true: runs its commands, and makes its pictures."""
