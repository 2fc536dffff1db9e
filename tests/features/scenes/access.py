from tests.visitors import GM, PAGE

WHO_GETS_IN = dict.fromkeys((f"GET {PAGE}/dialog/{name}" for name in ("new-scene", "scenes", "describe", "setup")), GM)
