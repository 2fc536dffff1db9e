"""Handouts, portraits and the pictures of a scene."""
