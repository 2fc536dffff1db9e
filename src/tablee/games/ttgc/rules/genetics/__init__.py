"""Genes and mutations."""
