"""Tables on which no game ends: every pipe stops at once, so nobody ever scores."""

from shared_rules.gumgum import layout as at
from shared_rules.gumgum.printed import PRINTED

ENDLESS = PRINTED[: at.M_PIPES] + bytes([at.END] * at.PIPES * at.RUN) + PRINTED[at.M_CROSS :]
