"""The screens of `tablee.games.scholar`."""
