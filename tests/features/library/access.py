from tests.visitors import GM, PAGE

WHO_GETS_IN = {
    **dict.fromkeys(
        (f"GET {PAGE}/dialog/library/{name}" for name in ("new", "folder", "thing/{id}", "move", "bin")), GM
    ),
    **dict.fromkeys([f"GET {PAGE}/library/newest", f"GET {PAGE}/library/told/{{seq}}"], GM),
}
