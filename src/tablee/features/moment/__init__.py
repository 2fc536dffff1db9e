"""The roll as a moment: dice that tumble, a large verdict, and values that flash as they change."""
