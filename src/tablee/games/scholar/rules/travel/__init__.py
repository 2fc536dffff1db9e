"""Vehicles, mounts and chases."""
