name: Test and package

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.ref }}
  cancel-in-progress: true

env:
  CARGO_INCREMENTAL: 0
  RUSTUP_TOOLCHAIN: 1.95.0

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt

      - name: Run every check, as root for the network namespaces
        if: runner.os == 'Linux'
        run: sudo --preserve-env env "PATH=$PATH" "HOME=$HOME" scripts/test

      - name: Add the loopback addresses that the tests use
        if: runner.os == 'macOS'
        run: for host in {2..254}; do sudo ifconfig lo0 alias "127.0.0.$host" up; done

      # The tests in real windows and in network namespaces need Linux.
      - name: Run the other tests
        if: runner.os != 'Linux'
        run: |
          npm ci --no-audit --no-fund
          cargo test --locked --workspace --no-fail-fast
          npm test

  package:
    if: github.event_name != 'pull_request'
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest release, since a package suits the one that built it and later ones.
          - { system: linux, runner: ubuntu-22.04 }
          - { system: windows, runner: ubuntu-24.04 }
          - { system: macos, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - if: matrix.system == 'windows'
        run: rustup target add x86_64-pc-windows-gnu
      - run: scripts/package ${{ matrix.system }}
      - name: Check that the checkout is still clean
        run: test -z "$(git status --porcelain)"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: target/packages/${{ matrix.system }}
          if-no-files-found: error

  install-on-windows:
    needs: package
    runs-on: windows-2025
    timeout-minutes: 15
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: windows
      - name: Install it, and run the demonstration
        shell: pwsh
        run: |
          Start-Process (Get-Item *-setup.exe).FullName /S -Wait
          & "$env:LOCALAPPDATA\Programs\Freehold\freehold.exe" demo
