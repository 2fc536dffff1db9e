"""The table's side of Discord."""
