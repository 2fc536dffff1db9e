"""Calling those who are needed: a title, a sound, a vibration, and the GM's nudge."""
