"""Requests made up from the OpenAPI document, well formed or not."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
EXAMPLES = 6  # for each operation and database


@pytest.mark.slow
def test_no_request_gets_a_500_or_a_reply_that_the_document_does_not_describe(own_site):
    schema = schemathesis.openapi.from_dict(own_site.get("/openapi.json").json())
    operations = [found.ok() for found in schema.get_all_operations()]
    assert len(operations) > 20

    for operation in operations:

        @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
        @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode]))
        def probe(case):
            case.call_and_validate(base_url=str(own_site.base_url), checks=CHECKS)

        probe()
