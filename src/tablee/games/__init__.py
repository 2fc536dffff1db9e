"""A folder for each game, which plugs in through its `plugin.py`."""
