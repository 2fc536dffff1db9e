"""Campaigns, characters, packs and pictures, as files."""
