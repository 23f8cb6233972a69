"""Column types as migrations spell them. Released migrations depend on these, so they never change."""

import sqlalchemy as sa

ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")
MOMENT = sa.DateTime(timezone=True)
