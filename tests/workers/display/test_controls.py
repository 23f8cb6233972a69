import json

import pytest

from workers.display.controls import escaped_json, one_line, printable


@pytest.mark.parametrize("control", "\x00\x1b\r\x7f\x9b\u2028\u202e\u2067")
def test_a_control_is_marked_dropped_or_escaped(control):
    text = f"Kafé {control}buka\n\tlagi"

    assert printable(text) == "Kafé \ufffdbuka\n\tlagi"
    assert one_line(text) == "Kafé buka lagi"
    document = escaped_json(json.dumps([text], ensure_ascii=False, indent=1))
    assert control not in document and json.loads(document) == [text]
