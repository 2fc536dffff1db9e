"""Fatigue, rest and the passing days."""
