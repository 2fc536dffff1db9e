from tests.visitors import API, SEATS

WHO_GETS_IN = {f"GET {API}/home.html": SEATS}
