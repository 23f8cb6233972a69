"""The parameters of a scheduled digest."""

from workers.settings.base import Section


class Digest(Section):
    pass
