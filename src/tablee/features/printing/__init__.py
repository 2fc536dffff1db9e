"""Sheets on paper, or as PDF."""
