"""Scripts that each run in one peer's own Python, which may be as old as 3.11."""
