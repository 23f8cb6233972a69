"""The Celery application of the current settings, for Celery's own commands and Flower.

celery -A workers.distributed.app inspect ping
"""

from workers.display.logs import set_up_logging
from workers.distributed.broker import build_app
from workers.settings.loading import load_settings

_settings = load_settings()
set_up_logging(_settings)
app = build_app(_settings)
