"""Sixième Monde."""
