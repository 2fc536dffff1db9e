"""Wounds, weariness and healing."""
