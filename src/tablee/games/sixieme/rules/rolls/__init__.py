"""A roll, from the request to its open result."""
