"""Spreadsheets in and out: a row for each thing, a column for each field."""
