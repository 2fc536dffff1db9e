from tests.visitors import GM, HOST, PAGE

WHO_GETS_IN = {
    f"GET {PAGE}/tunnel": GM,
    "POST /cloudflared": HOST,
    # These take the host and the GM in one browser, which test_tunnel.py tries.
    **dict.fromkeys((f"POST {PAGE}/dialog/invite/{verb}" for verb in ("phones", "open", "close")), frozenset()),
}
