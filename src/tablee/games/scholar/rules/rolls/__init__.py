"""Tests, alone or against others."""
