"""Scholar System."""
