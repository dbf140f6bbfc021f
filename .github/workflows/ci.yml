name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

env:
  CARGO_INCREMENTAL: "0"
  CARGO_TERM_COLOR: always
  # Pinned, so that a new lint cannot fail a change that has nothing to do with it.
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    name: Test on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: cargo fetch --locked
      - if: runner.os == 'Linux'
        run: .ci/run
      - if: runner.os != 'Linux'
        run: |
          cargo clippy --workspace --all-targets -- -D warnings
          cargo test --no-fail-fast

  oldest-rust:
    name: Check with the oldest supported Rust
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: |
          oldest=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml)
          rustup toolchain install "$oldest" --profile minimal
          cargo "+$oldest" check --locked --workspace --all-targets

  binaries:
    name: Build for ${{ matrix.target }}
    if: github.event_name != 'pull_request'
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program needs a glibc as new as the one that it was built with.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    env:
      TARGET: ${{ matrix.target }}
      # So that players need not install the Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - run: cargo build --locked --profile dist --target "$TARGET" -p ironwake -p ironwake-server
      # An artifact's own zip would lose the permission to execute.
      - name: Pack
        env:
          EXE: ${{ runner.os == 'Windows' && '.exe' || '' }}
        run: |
          folder=ironwake-$TARGET
          mkdir "$folder"
          cp "target/$TARGET/dist/"{ironwake,ironwake-server}"$EXE" "$folder"
          cp -R README.md LICENSE-APACHE LICENSE-MIT docs "$folder"
          tar -czf "$folder.tar.gz" "$folder"
      - uses: actions/upload-artifact@v6
        with:
          name: ironwake-${{ matrix.target }}
          path: ironwake-${{ matrix.target }}.tar.gz
          if-no-files-found: error
