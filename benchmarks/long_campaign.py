"""A long campaign's file, made by repeating the end of a short one."""

import io
import itertools
import json
from pathlib import Path
from typing import Any

from tablee.table.session import Session


def _shifted(line: str, by: int) -> str:
    """The same entry, later: every entry number in it moves."""
    step = json.loads(line)
    entry = step["entry"]
    entry.update(seq=entry["seq"] + by, root=entry["root"] + by, undoes=[seq + by for seq in entry.get("undoes", [])])
    for write in (write for write in step["writes"] if write["kind"] == "flow"):
        write["id"] = f"flow-{int(write['id'].removeprefix('flow-')) + by}"
        if flow := write["body"]:
            flow.update(id=write["id"], root=flow["root"] + by)
            if flow.get("prompt"):
                flow["prompt"]["question"] += by
    return json.dumps(step, ensure_ascii=False, separators=(",", ":"))


def write_repeated(session: Session, set_up: int, length: int, file: Path) -> None:
    """What was played after entry `set_up` comes again, whole, until there are at least `length` entries."""
    session.export_campaign(short := io.BytesIO())
    campaign: dict[str, Any] = json.loads(short.getvalue())
    lines = [json.dumps(step, ensure_ascii=False) for step in campaign.pop("journal")]
    evening = lines[set_up:]
    evenings = -(-(length - set_up) // len(evening))
    campaign["entries"] = set_up + evenings * len(evening)
    repeats = (_shifted(line, number * len(evening)) for number in range(1, evenings) for line in evening)
    with file.open("w", encoding="utf-8") as text:
        text.write(json.dumps(campaign)[:-1] + ', "journal": [\n' + lines[0])
        text.writelines(f",\n{line}" for line in itertools.chain(lines[1:], repeats))
        text.write("]}")
