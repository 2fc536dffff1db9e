from tests.visitors import API, PAGE, SEATS

WHO_GETS_IN = dict.fromkeys(
    [f"GET {API}/pages/{{name:path}}", f"GET {PAGE}/names", f"GET {PAGE}/newest-page", f"GET {PAGE}/dialog/write"],
    SEATS,
)
