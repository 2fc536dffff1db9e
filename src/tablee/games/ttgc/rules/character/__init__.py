"""The sheet, what it is made of, and how it is created and grows."""
