"""Tables on which no game ends: every pipe stops at once, so nobody ever scores."""

from shared_rules.gumgum import layout as at
from shared_rules.gumgum.machines.classic import TABLES as CLASSIC

ENDLESS = CLASSIC[: at.M_PIPES] + bytes([at.END] * at.PIPES * at.RUN) + CLASSIC[at.M_CROSS :]
