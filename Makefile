# Each target first sets up .venv, where it is missing or older than setup.py.
BIN = .venv/bin

demo: .venv/installed
	$(BIN)/propaganda detect --text "These corrupt clowns will destroy our great nation!"

# The tests run in two processes, so an idle thread of torch must sleep rather than spin.
test: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	OMP_WAIT_POLICY=passive $(BIN)/pytest -q -n 2 --dist loadfile

# Any torch from 2.13 on works. This is the one that the figures were measured with.
.venv/installed: setup.py
	python3 -m venv .venv
	$(BIN)/pip install -q torch==2.13.0
	$(BIN)/pip install -q -e .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install -q -e '.[dev]'
	touch $@

.PHONY: demo test
