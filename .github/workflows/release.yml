# Tests on Linux, macOS and Windows, and builds wheels and archives. A tag such as v0.2.0 also drafts a release.
name: Release
on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]
permissions:
  contents: read
env:
  RUSTUP_TOOLCHAIN: "1.95"
defaults:
  run:
    shell: bash
jobs:
  linux:
    runs-on: ubuntu-24.04
    container:
      image: rust:1.95-bookworm
      # The sandbox's tests make namespaces, and Slurm's make a network.
      options: --privileged --init
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: |
          git config --global --add safe.directory "$PWD"
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile default
          .ci/run

  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - name: Unit tests
        if: runner.os != 'Windows'
        run: cargo test --locked --lib
      - name: Build
        run: |
          python -m pip install -r release/requirements.txt
          python release/package.py "$TARGET"
      - name: Install what was built, and judge with it
        if: runner.os != 'Windows'
        run: python tests/release/installed.py dist
      - name: Install what was built, and try what Wine cannot show
        if: runner.os == 'Windows'
        run: |
          python -m venv installed/wheel
          installed/wheel/Scripts/python -m pip install --no-index dist/*.whl
          python tests/windows/uses.py installed/wheel/Scripts/judge.exe --verbose
          release/install.sh "file:///$(cygpath --mixed "$PWD")/dist" installed/archive
          installed/archive/judge list
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: [linux, package]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --title "$GITHUB_REF_NAME" --notes ""
        env:
          GH_TOKEN: ${{ github.token }}
