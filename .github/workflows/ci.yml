name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  all-checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: bash .ci/run

  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
        rust: [stable, "1.89"]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install ${{ matrix.rust }} --profile minimal --component clippy
      - run: rustup default ${{ matrix.rust }}
      - run: cargo judge test
      # What is ignored on Windows is ignored for the sake of Wine.
      - run: cargo test --locked --no-fail-fast -- ${{ runner.os == 'Windows' && '--include-ignored' || '' }}
