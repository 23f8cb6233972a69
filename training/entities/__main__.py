"""Trains the name tagger, in about three minutes of CPU time."""

from ringkas.entities.model import SHIPPED
from training.entities.fitting import train
from training.entities.samples import news

train(news(), news(damaged=True)).save(SHIPPED)
print(f"Wrote {SHIPPED}")
