"""What a table adds to the book's lists."""
