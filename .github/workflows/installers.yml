name: Installers

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        kind: [deb, windows]
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Install the programs that pack an installer
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq --no-install-recommends binutils nsis
      - run: python -m tools.installers ${{ matrix.kind }} dist
      - uses: actions/upload-artifact@v4
        with:
          name: predictive-editor-${{ matrix.kind }}
          path: dist/
          if-no-files-found: error
          compression-level: 0
