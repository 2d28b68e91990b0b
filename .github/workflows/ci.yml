name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: 0

jobs:
  # The tests that need ffmpeg, fonts or an X server are marked `#[ignore]`, and run in the job below.
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: cargo test --workspace --locked --no-fail-fast
        if: runner.os == 'Linux'
      # resvg turns on `kurbo/std` in the tests, so this trace of an arc has the last digits of glibc.
      - run: cargo test --workspace --locked --no-fail-fast -- --skip stories::manual_shapes
        if: runner.os != 'Linux'

  everything:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
