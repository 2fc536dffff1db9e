from tests.visitors import API, GM, PAGE

WHO_GETS_IN = {f"GET {API}/scenes/{{scene}}/victory": GM, f"GET {PAGE}/victory/{{scene}}": GM}
