"""Stands in for cloudflared, on loopback: `stand_in.py FOLDER ARGUMENTS…`. Files in FOLDER say how it fares."""

import asyncio
import json
import os
import sys
from contextlib import suppress
from pathlib import Path

FOLDER, ARGUMENTS = Path(sys.argv[1]), sys.argv[2:]


def port_after(option):
    return int(ARGUMENTS[ARGUMENTS.index(option) + 1].rpartition(":")[2])


async def metrics(reader, writer):
    path = (await reader.readuntil(b"\r\n\r\n")).split()[1]
    if path == b"/quicktunnel":
        status, body = 200, {"hostname": (FOLDER / "hostname").read_text()}
    else:
        status, body = 503 if (FOLDER / "down").exists() else 200, {}
    writer.write(f"HTTP/1.0 {status} -\r\n\r\n{json.dumps(body)}".encode())
    writer.close()


async def pour(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65_536):
            writer.write(data)
            await writer.drain()
    writer.close()


async def relay(reader, writer):
    answers, requests = await asyncio.open_connection("127.0.0.1", port_after("--url"))
    await asyncio.gather(pour(reader, requests), pour(answers, writer))


async def main():
    started = {"pid": os.getpid(), "arguments": ARGUMENTS, "environment": sorted(os.environ)}
    with (FOLDER / "starts").open("a") as starts:
        print(json.dumps(started), file=starts)
    if (FOLDER / "refused").exists():
        sys.exit(1)
    await asyncio.start_server(relay, "127.0.0.1", int((FOLDER / "relay").read_text()))
    await (await asyncio.start_server(metrics, "127.0.0.1", port_after("--metrics"))).serve_forever()


if ARGUMENTS == ["--version"]:
    print("cloudflared version 0.0.0 (stand-in)")
else:
    asyncio.run(main())
