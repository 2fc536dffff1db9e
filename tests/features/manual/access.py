from tests.visitors import ANYONE

WHO_GETS_IN = dict.fromkeys(["GET /manual", "GET /manual/{name}", "GET /manual/{name}/{picture}.webp"], ANYONE)
