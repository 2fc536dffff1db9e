from tests.visitors import HOST

WHO_GETS_IN = dict.fromkeys(["GET /discord", "POST /discord", "POST /discord/remove"], HOST)
