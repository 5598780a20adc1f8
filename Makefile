# BOARD, PICO, PORT and MACHINE are optional: make deploy BOARD=pico_display_2 PICO=pico2 PORT=/dev/ttyACM0
PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PLAYABLE := .venv/playable
READY := .venv/ready
given = $(if $(filter command line,$(origin $1)),$2 "$($1)")
TARGET := $(call given,BOARD,--board) $(call given,MACHINE,--machine)

.PHONY: help play web test deploy uf2 sprites bench soak lint pictures

help: ## list these commands
	@sed -n 's/^\([a-z0-9]*\):.*## /make \1	/p' Makefile | expand -t 16

play: $(PLAYABLE) ## play in a window
	$(BIN)/pocketgames play $(TARGET)

web: $(PLAYABLE) ## make pocketgames.html, which plays in any browser
	$(BIN)/pocketgames web $(TARGET) -o pocketgames.html

deploy: $(PLAYABLE) ## put the games on a connected board
	$(BIN)/pocketgames deploy $(TARGET) $(call given,PICO,--pico) $(call given,PORT,--port)

uf2: $(PLAYABLE) ## make pocketgames.uf2, to drag onto a Pico
	$(BIN)/pocketgames uf2 $(TARGET) $(call given,PICO,--pico) -o pocketgames.uf2

test: $(READY) ## run every tier of tests that this computer can
	$(BIN)/python -m host_tools.desktop_micropython
	$(BIN)/pytest -q -n auto --dist worksteal -m "not packaging"

soak: $(READY) ## run the long survival tests
	$(BIN)/python -m host_tools.desktop_micropython
	$(BIN)/pytest -q -n auto --maxschedchunk 1 --soak -rsP --durations 20

bench: $(READY) ## measure the budgets on the emulated chip
	$(BIN)/pocketgames bench

sprites: $(PLAYABLE) ## convert the pictures
	$(BIN)/pocketgames sprites build

pictures: $(READY) ## draw the reference pictures and films anew, after a change that was meant
	$(BIN)/pytest -q -n auto tests/firmware tests/chip/test_display.py --update-pictures
	for game in attic gumgum; do $(BIN)/pocketgames replay docs/films/$$game.json --gif docs/films/$$game.gif; done

lint: $(READY) ## ruff, mypy against CPython's and MicroPython's stubs, and Biome for the page
	$(BIN)/ruff check . && $(BIN)/ruff format --check .
	$(BIN)/mypy host_tools && $(BIN)/mypy --config-file firmware/mypy.ini
	$(BIN)/python -m host_tools.web.lint

# Playing needs no compiler, and none of the tools for developers.
$(PLAYABLE): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "pocketgames needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m host_tools.needs
	@touch $@

$(READY): $(PLAYABLE)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e ".[dev]"
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --upgrade --target .venv/stubs "micropython-rp2-rpi-pico-stubs==1.25.0.*"
	@touch $@
