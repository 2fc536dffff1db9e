"""Who has the floor, PNJs and jauges."""
