"""Drawing pages."""
