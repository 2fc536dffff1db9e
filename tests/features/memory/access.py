from tests.visitors import PAGE, SEATS

WHO_GETS_IN = {f"GET {PAGE}/dialog/memory": SEATS, f"GET {PAGE}/dialog/memory/cards": SEATS}
