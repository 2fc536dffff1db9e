"""The screens of `tablee.games.ttgc`."""
