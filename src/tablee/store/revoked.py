"""The links that have been cut, listed outside the database so that no restore brings one back, even after its loss."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tablee.store.private import flush_to_disk, open_private


def digest(link: str) -> str:
    return hashlib.sha256(link.encode()).hexdigest()[:32]


@dataclass(frozen=True)
class Revoked:
    file: Path

    def add(self, links: Iterable[str]) -> None:
        if lines := "".join(f"{digest(link)}\n" for link in links):
            # The database has them too, so a link is cut even if this cannot be written.
            with suppress(OSError), open_private(self.file, append=True) as file:
                file.write(lines.encode())
                flush_to_disk(file)

    def digests(self) -> set[str]:
        return set(self.file.read_text("latin-1").split()) if self.file.exists() else set()
