# Tests and builds on the three systems. `.ci/run` is the fuller check, and needs root on Debian.
# It also runs the commands below, through tests/systems/workflow.py.
name: systems

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    env:
      # With CI set, a test that lacks root or a browser fails. Here it may skip.
      CI: ""
      PYTHONUTF8: "1"
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: ${{ matrix.python }}
      - run: uv run --extra test pytest -n auto

  program:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.13"
      - run: uv run --isolated --no-editable --extra program scripts/build_program.py
      - name: Play each game and verify its record
        working-directory: dist
        run: |
          for game in carts throttle paradox; do
            ./lanrace solo "$game" --auto --record "../$game.record"
            ./lanrace verify "../$game.record"
          done
      - name: Pack it, as an artifact loses the right to run
        run: tar -czf lanrace.tar.gz -C dist .
      - uses: actions/upload-artifact@v4
        with:
          name: lanrace-${{ runner.os }}-${{ runner.arch }}
          path: lanrace.tar.gz

  wheel:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - run: uv build --wheel
      - uses: actions/upload-artifact@v4
        with:
          name: wheel
          path: dist/*.whl
