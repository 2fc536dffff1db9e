"""What the table offers beyond the rules. Each folder plugs in through its `plugin.py`."""
