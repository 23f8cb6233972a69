import pytest

from ringkas.entities.outlets import is_outlet


@pytest.mark.parametrize(
    "name",
    ["Liputan6.com", "KOMPAS.com", "Reuters", "CNBC Indonesia", "detikOto", "Tribun Bali", "Bangkapos.com"],
)
def test_outlets(name):
    assert is_outlet(name)


@pytest.mark.parametrize(
    "name", ["Tiket.com", "Pos Indonesia", "Tempo Scan Pacific", "Surya Paloh", "Merdeka"]
)
def test_other_names(name):
    assert not is_outlet(name)
