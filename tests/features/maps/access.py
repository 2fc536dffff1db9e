from tests.visitors import API, GM, SEATS

WHO_GETS_IN = {
    f"POST {API}/maps": GM,
    f"GET {API}/way": SEATS,
    **dict.fromkeys(
        (f"GET {API}/maps/{{map}}{part}" for part in ("", "/picture.png", "/tiles/{level}/{x}/{y}.webp")), SEATS
    ),
}
