"""The API's reference, from its OpenAPI document."""

from collections import defaultdict
from typing import Any

from fastapi import APIRouter, Request, Response

from interfaces.web.pages.view import Viewer
from interfaces.web.parameters import FilterParameters

router = APIRouter()


@router.get("/api")
def reference_page(view: Viewer, request: Request) -> Response:
    """The filters are listed once, not under each route that takes them."""
    document = request.app.openapi()
    sections = defaultdict(list)
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            query = {
                one["name"]: one["schema"] for one in operation.get("parameters", ()) if one["in"] == "query"
            }
            own = {
                name: schema for name, schema in query.items() if name not in FilterParameters.model_fields
            }
            route = {"method": method.upper(), "path": path, "description": operation["description"]}
            route |= {"filtered": "q" in query, "fields": own | _body_fields(document, operation)}
            sections[operation["tags"][0]].append(route)
    return view.render(
        "reference.html", sections=sections, filters=FilterParameters.model_json_schema()["properties"]
    )


def _body_fields(document: dict[str, Any], operation: dict[str, Any]) -> dict[str, Any]:
    if "requestBody" not in operation:
        return {}
    name = operation["requestBody"]["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
    return dict(document["components"]["schemas"][name]["properties"])
