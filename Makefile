# Every target installs what it needs: Python packages into .venv, toolchains into a cache folder.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: conformance demo test lint format fuzz mutants live live-local scoreboard clean

conformance: .venv/runtime ## Run every scenario on the three agents
	@$(BIN)/loopcheck run

demo: .venv/runtime ## Show one conversation, message by message
	@$(BIN)/loopcheck run --messages -k core/umbrella

test: .venv/test conformance ## Run each language's tests, the harness's, and the scenarios
	cd clojure && ../scripts/with clojure sh -c 'java -cp "$$CLASSPATH:test" clojure.main -m triloop.test-runner'
	cd elixir && ../scripts/with elixir mix test --warnings-as-errors
	$(BIN)/pytest -q -n 3 --dist loadfile

lint: .venv/lint ## Check format, warnings and types
	@$(BIN)/python scripts/lint.py

format: .venv/lint ## Format all code
	@$(BIN)/python scripts/lint.py --format

CONVERSATIONS ?= 10000
fuzz: .venv/test ## Drive the three with generated conversations
	FUZZ_CONVERSATIONS=$(CONVERSATIONS) $(BIN)/pytest -q conformance/tests/test_fuzz.py --hypothesis-show-statistics

mutants: .venv/runtime ## Seed classic bugs, and see each caught by its rule
	@$(BIN)/python -m loopcheck.mutants

live: .venv/runtime ## Ask the server at LLM_BASE_URL, through a recording proxy
	@$(BIN)/loopcheck live

live-local: .venv/runtime ## The same, on a small model under llama.cpp and Ollama
	@$(BIN)/python scripts/local_model.py

scoreboard: .venv/runtime ## Run the black-box scenarios on our three and on the frameworks
	@PYTHONPATH=scripts $(BIN)/python scoreboard/score.py $(ONLY)

clean:
	rm -rf build python/build clojure/build elixir/build

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=...")'
	$(PYTHON) -m venv .venv

.venv/runtime: pyproject.toml scripts/constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q --disable-pip-version-check -c scripts/constraints.txt -e .
	@touch $@

.venv/test .venv/lint: .venv/runtime
	$(BIN)/python -m pip install -q --disable-pip-version-check -c scripts/constraints.txt -e '.[$(@F)]'
	@touch $@
