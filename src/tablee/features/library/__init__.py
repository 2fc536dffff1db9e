"""The library: folders, the bin, and the GM's desk."""
