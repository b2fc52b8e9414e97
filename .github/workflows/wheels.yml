name: Wheels

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  sources:
    runs-on: ubuntu-latest
    container: debian:bookworm
    steps:
      - uses: actions/checkout@v5
      - run: scripts/packages.sh cross && scripts/sources.sh build/sources
      - run: tar --create --gzip --dereference --file sources.tar.gz build/sources
      - uses: actions/upload-artifact@v5
        with:
          name: sources
          path: sources.tar.gz

  wheels:
    needs: sources
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: sources
      - run: tar --extract --file sources.tar.gz
      - run: pipx run cibuildwheel==4.4.0 --output-dir dist
      - uses: actions/upload-artifact@v5
        with:
          name: wheel-${{ matrix.system }}
          path: dist/*.whl
