from tests.visitors import GM, PAGE

WHO_GETS_IN = {f"GET {PAGE}/present": GM, f"POST {PAGE}/nudge": GM}
