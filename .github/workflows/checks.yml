# Runs every check on Linux, and the README's two commands on Windows and macOS.
name: Checks

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: .ci/run

  windows:
    runs-on: windows-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python .ci/start_game.py
      - shell: cmd
        run: python make_venv.py && .venv\Scripts\pip install -q -e .[test] && .venv\Scripts\python -m pytest -q

  macos:
    runs-on: macos-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python3 .ci/start_game.py
      - run: python3 make_venv.py && .venv/bin/pip install -q -e ".[test]" && .venv/bin/python -m pytest -q
