"""A folder of Markdown, as Obsidian keeps it, into a table's pages and out again."""

from tablee.features.handouts.vaults.reading import read_vault
from tablee.features.handouts.vaults.writing import write_vault

__all__ = ["read_vault", "write_vault"]
