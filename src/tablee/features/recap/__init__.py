"""An evening's recap: what changed, the great rolls, and how the dice fell."""
