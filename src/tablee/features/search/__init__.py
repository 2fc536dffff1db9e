"""The search box, the rule behind a result, and favourite rolls."""
