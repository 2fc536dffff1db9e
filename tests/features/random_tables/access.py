from tests.visitors import GM, PAGE

WHO_GETS_IN = {f"GET {PAGE}/dialog/random-table": GM}
