"""A prepared fight, played many times."""
