"""Items and money to share out."""
