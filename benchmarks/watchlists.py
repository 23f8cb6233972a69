"""Ten watchlists such as a monitor might keep, for `benchmarks.stories`."""

from typing import Any

from tests.support.receivers import SECRET

_WATCHED: list[dict[str, Any]] = [
    {"query": '"Pertamina" OR "harga BBM"'},
    {"query": '"Bank Indonesia" "suku bunga"'},
    {"query": "banjir OR longsor", "filters": {"regions": ["national"]}},
    {"query": "KPK tersangka"},
    {"query": "Telkom OR Telkomsel OR Indihome"},
    {"query": "kenaikan harga beras"},
    {"query": "Garuda -timnas", "filters": {"topics": ["ekonomi"]}},
    {"query": '"makan bergizi gratis" OR MBG'},
    {"query": "nikel (tambang OR smelter)"},
    {"query": "gempa BMKG"},
]
# Nothing is sent there: only the analysis stage runs.
SETTINGS = {
    "destinations": [{"name": "hook", "type": "webhook", "url": "http://127.0.0.1/", "secret": SECRET}],
    "watchlists": [one | {"name": f"list {n}", "destinations": ["hook"]} for n, one in enumerate(_WATCHED)],
}
