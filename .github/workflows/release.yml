name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  CARGO_INCREMENTAL: "0"
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    uses: ./.github/workflows/ci.yml

  pack:
    name: Pack for ${{ matrix.platform }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, platform: linux-x86_64 }
          - { os: ubuntu-24.04-arm, platform: linux-aarch64 }
          - { os: macos-15, platform: macos-aarch64 }
          - { os: macos-15-intel, platform: macos-x86_64 }
          - { os: windows-2025, platform: windows-x86_64 }
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Check that the tag is the version
        run: grep -qF "version = \"${GITHUB_REF_NAME#v}\"" <(grep -m 1 '^version' Cargo.toml)
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: .ci/pack ${{ matrix.platform }} downloads
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.platform }}
          path: downloads
          if-no-files-found: error

  publish:
    needs: [test, pack]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v6
        with:
          path: downloads
          merge-multiple: true
      - name: Add the installers and the checksums
        working-directory: downloads
        run: |
          release=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME
          for installer in install.sh install.ps1; do
            sed "s|@RELEASE@|$release|" "../.ci/installers/$installer" >"$installer"
          done
          sha256sum -- *.tar.gz install.* >SHA256SUMS
      - name: Publish, with the changelog's first section as the notes
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          awk '/^## /{ section++; next } section == 1' CHANGELOG.md >notes.md
          gh release create "$GITHUB_REF_NAME" downloads/* --verify-tag --notes-file notes.md
