"""Just enough of Discord, on loopback, for discord.py to sign in over real sockets, which simcord leaves out."""

import asyncio
import json
import queue
import threading
import time

from aiohttp import web

TOKEN = "the-right-token"
_BOT = {"id": "1", "username": "Tablée", "discriminator": "0", "avatar": None, "bot": True}
_APPLICATION = {"id": "2", "name": "Tablée", "description": "", "icon": None, "owner": _BOT, "verify_key": ""}
_APPLICATION |= {"bot_public": False, "bot_require_code_grant": False, "flags": 0}
_READY = {"user": _BOT, "guilds": [], "session_id": "3", "application": _APPLICATION}


def _json(body, status=200):
    # discord.py wants no charset after the type.
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json")


class Gateway:
    def __init__(self, tls=None):
        self._tls = tls
        self.down = False
        self.sign_ins, self.identities, self.posts = [], [], queue.Queue()
        self._sockets = set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def __enter__(self):
        app = web.Application()
        app.add_routes([web.get("/", self._socket), web.route("*", "/api/{path:.+}", self._api)])
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        self._thread.start()
        self._run(self._runner.setup())
        self._run(web.TCPSite(self._runner, "127.0.0.1", 0, ssl_context=self._tls).start())
        self.address = "{}:{}".format(*self._runner.addresses[0])
        self.redirection = (
            "import discord, yarl\n"
            f"discord.http.Route.BASE = 'http://{self.address}/api'\n"
            f"discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL('ws://{self.address}/')\n"
        )
        return self

    def __exit__(self, *exception):
        self._run(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def hang_up(self, code):
        for socket in list(self._sockets):
            self._run(socket.close(code=code))

    async def _api(self, request):
        path = request.match_info["path"]
        if path == "users/@me":
            self.sign_ins.append(time.monotonic())
        if self.down:
            return _json({"message": "Unavailable"}, 503)
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return _json({"message": "Unauthorized"}, 401)
        if path.startswith("channels/"):
            self.posts.put(body := await request.json())
            return _json({"id": "4", "type": 0, "content": "", "author": _BOT, "embeds": body.get("embeds", [])})
        return _json({"users/@me": _BOT, "oauth2/applications/@me": _APPLICATION}.get(path, []))

    async def _socket(self, request):
        if self.down:
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self._sockets.add(socket)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for frame in socket:
            sent = frame.json()
            if sent["op"] == 2:
                self.identities.append(sent["d"])
                ready = _READY | {"resume_gateway_url": f"ws://{self.address}/"}
                await socket.send_json({"op": 0, "s": 1, "t": "READY", "d": ready})
            else:
                await socket.send_json({"op": 0, "s": 2, "t": "RESUMED", "d": {}} if sent["op"] == 6 else {"op": 11})
        self._sockets.discard(socket)
        return socket
