"""Bags and money."""
