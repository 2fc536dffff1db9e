"""The odds pages, which need no table."""
