"""The screens of `tablee.games.sixieme`."""
