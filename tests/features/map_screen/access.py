from tests.visitors import GM, PAGE, SEATS

WHO_GETS_IN = {f"POST {PAGE}/ping": SEATS, f"GET {PAGE}/dialog/new-map": GM}
