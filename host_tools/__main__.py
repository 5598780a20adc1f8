"""`python -m host_tools` is the `pocketgames` command."""

from host_tools.cli import main

raise SystemExit(main())
