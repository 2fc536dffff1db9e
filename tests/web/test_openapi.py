"""The manual's routes and the served description list the same things."""

import re
from pathlib import Path

TABLE = "/api/v1/tables/{table}"
MANUAL = Path(__file__).parents[2] / "docs" / "api.md"
PAGES = sorted(MANUAL.parent.glob("*.md"))


def shape(path):
    return re.sub(r"\{\w+\}", "{}", path)


def in_the_manual():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    for method, path in re.findall(r"`(GET|POST|PUT|PATCH|DELETE)(?: (/[^`?]*))?[^`]*`", manual):
        if not (path == "" and method == "POST"):
            yield method, shape(path if path.startswith(("/health", "/api/")) else TABLE + path)


def test_the_description_and_the_manual_have_the_same_routes(server):
    paths = server.client().get("/api/v1/openapi.json").json()["paths"]
    described = {(method.upper(), shape(path)) for path, methods in paths.items() for method in methods}
    assert described == set(in_the_manual())
    assert ("GET", shape(f"{TABLE}/sheet.pdf")) in described


def test_each_route_says_what_it_does_and_what_it_returns(server):
    paths = server.client().get("/api/v1/openapi.json").json()["paths"]
    assert all(operation.get("description") for methods in paths.values() for operation in methods.values())
    files = {"recap.md": "text/markdown", "sheet.pdf": "application/pdf", "pictures/{picture}": "image/webp"}
    for route, media_type in files.items():
        assert list(paths[f"{TABLE}/{route}"]["get"]["responses"]["200"]["content"]) == [media_type]


def test_no_schema_is_named_after_a_module_and_every_reference_leads_to_one(server):
    reply = server.client().get("/api/v1/openapi.json")
    schemas = reply.json()["components"]["schemas"]
    assert [name for name in schemas if "__" in name] == []
    assert set(re.findall(r'#/components/schemas/([^"]+)', reply.text)) <= schemas.keys()
    assert [schemas[name]["properties"]["action"]["const"] for name in ("ttgc.test", "scholar.test")] == [
        "ttgc.test",
        "scholar.test",
    ]
