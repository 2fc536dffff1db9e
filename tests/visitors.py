"""Who may come to a route. A feature lists its own routes as `WHO_GETS_IN`, in an `access.py` among its tests."""

API, PAGE = "/api/v1/tables/{table}", "/t/{table}"
ANYONE = {"gm", "player", "other gm", "stranger", "host", "television"}
SEATS, GM, HOST = {"gm", "player"}, {"gm"}, {"host"}
