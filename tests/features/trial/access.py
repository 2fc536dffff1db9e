from tests.visitors import API, GM

WHO_GETS_IN = {f"GET {API}/scenes/{{scene}}/victory": GM}
