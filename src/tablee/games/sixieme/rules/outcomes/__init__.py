"""What réussites buy, and what échecs cost."""
