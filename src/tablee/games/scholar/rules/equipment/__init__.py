"""Belongings, and buying and selling them."""
