"""Items to share out."""
