"""What a table holds: its documents and its journal."""
