"""An adventure: one folder of the library, with all that it uses, as files."""
