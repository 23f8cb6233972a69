"""`[web]`: the API and the page."""

from workers.settings.base import Section


class WebSettings(Section):
    pass
