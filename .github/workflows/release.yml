# A tag such as v1.2.0 drafts a release with a desktop package for each system, if the tests pass.
# Run by hand, it only tests and builds.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-latest
    container:
      image: node:20-bookworm
      # Chromium needs more than a container's 64 MB.
      options: --shm-size=2g
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      # The checkout belongs to the runner's user, and the tests of npm's installs ask git for its files.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  # Each on its own system, since a package takes Node and the native parts as they are installed there.
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old one, since a package needs the C library that it was built on, or a later one.
          - { runner: ubuntu-22.04, command: linux-unpacked/resources/bin/labelpick }
          - { runner: macos-15, command: mac-arm64/labelpick.app/Contents/Resources/bin/labelpick }
          - { runner: windows-2022, command: win-unpacked/resources/bin/labelpick.cmd }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm ci
      - run: node bin/labelpick.js setup tensorflow
      - run: node bin/labelpick.js setup model
      - run: npm run package
      - name: Select from the sample with the package
        run: dist/${{ matrix.command }} demo --out sample.csv
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: |
            dist/labelpick-*
            !dist/*.blockmap
          if-no-files-found: error

  # With whichever packages were built, so that one system's failure does not hold the others back.
  draft:
    if: ${{ github.ref_type == 'tag' && !cancelled() && needs.test.result == 'success' }}
    needs: [test, package]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run:
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes
          labelpick-*
        env:
          GH_TOKEN: ${{ github.token }}
