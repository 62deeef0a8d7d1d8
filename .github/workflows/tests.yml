name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    name: ${{ matrix.os }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: "3.11" }
          - { os: ubuntu-latest, python: "3.15" }
          - { os: windows-latest, python: "3.11" }
          - { os: windows-latest, python: "3.15" }
          - { os: macos-latest, python: "3.14" }
          - { os: macos-15-intel, python: "3.13" }
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      # With CI set, a test fails if it lacks the real pictures or X11. Here it has to skip.
      - run: CI='' python scripts/run.py test
        shell: bash

  versions:
    name: Wheels, and the lowest versions
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install uv
      - run: python scripts/check_wheels.py
      - name: Install what the tests need from the system
        run: CI='' python scripts/run.py test --collect-only --quiet
      - name: Test on the lowest versions
        run: |
          uv venv "$RUNNER_TEMP/lowest"
          source "$RUNNER_TEMP/lowest/bin/activate"
          uv pip install --only-binary :all: --resolution lowest-direct -e ".[dev,heic]"
          CI='' python -m pytest -n auto
