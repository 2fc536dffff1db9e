"""Distant friends: a tunnel from the internet to a second listener, on which nobody is the host."""
