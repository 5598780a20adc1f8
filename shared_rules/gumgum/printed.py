"""The classic machine, under the name that the first release gave it."""

from shared_rules.gumgum.machines.classic import TABLES

PRINTED = TABLES
