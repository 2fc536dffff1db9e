"""One file that a player takes home."""
