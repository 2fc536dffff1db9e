"""The game clock, and what time does."""
