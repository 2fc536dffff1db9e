"""The Tale of Great Cosmos."""
