"""Tests, and all that bears on their dice."""
