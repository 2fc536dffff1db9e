"""Spreadsheets and adventures, in and out."""
