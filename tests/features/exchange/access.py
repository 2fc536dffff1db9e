from tests.visitors import API, GM, PAGE

WHO_GETS_IN = {
    **{f"{method} {API}/{kind}": GM for method in ("GET", "POST") for kind in ("spreadsheet", "vault", "adventure")},
    **dict.fromkeys([f"GET {PAGE}/dialog/import", f"GET {PAGE}/dialog/export"], GM),
}
