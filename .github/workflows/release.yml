# A tag such as v0.2.0 builds every package, and leaves them in a draft of a release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      matrix:
        # The oldest Ubuntu gives programs that run on the most systems.
        include:
          - { kind: x86_64, runner: ubuntu-22.04 }
          - { kind: aarch64, runner: ubuntu-22.04 }
          - { kind: windows, runner: ubuntu-24.04 }
          - { kind: web, runner: ubuntu-24.04 }
          - { kind: macos, runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: scripts/package ${{ matrix.kind }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.kind }}
          path: |
            target/dist/*.tar.gz
            target/dist/*.deb
            target/dist/*.zip
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum fachoda* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "CHANGELOG.md has what is new." ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
