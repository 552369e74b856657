name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      # As in the README. The runner's Python is its own, so it needs no virtual environment.
      - run: pip install torch==2.13.0 && pip install -e ".[dev]" && python -m pytest -n 2 --dist loadfile
      # The scripts in models/ and eval/ are for Linux.
      - run: mypy ${{ runner.os != 'Linux' && 'router' || '' }}

  lowest-versions:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: .ci/lowest
