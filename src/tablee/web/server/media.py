"""Tell the OpenAPI description that a route gives a file."""

from typing import Any

from fastapi import Response


def gives(media_type: str) -> dict[str, Any]:
    """Arguments for the route's decorator."""
    return {"response_class": Response, "responses": {200: {"content": {media_type: {"schema": {"type": "string"}}}}}}
