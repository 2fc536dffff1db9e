"""Find again what was said and written: the index, and what a seat may get out of it."""
