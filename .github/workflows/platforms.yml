# Builds, tests and packages the program on each platform that we promise. This workflow has not run yet.
name: Platforms

on:
  pull_request:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: make build
      - run: make package
      - uses: actions/upload-artifact@v4
        with:
          name: seeit-${{ matrix.os }}
          path: build/seeit-*.tar.gz
      - run: make test
