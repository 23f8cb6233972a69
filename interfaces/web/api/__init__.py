"""Routes for programs. They answer in JSON and are described in the OpenAPI document."""
