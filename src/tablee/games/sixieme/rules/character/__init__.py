"""The sheet, and all that is written on it."""
