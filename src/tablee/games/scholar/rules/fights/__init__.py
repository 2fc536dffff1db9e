"""Fights, from initiative to damage."""
