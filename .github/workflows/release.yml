name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  version:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: The tag names the workspace's version
        run: grep --fixed-strings --line-regexp "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml

  check:
    needs: version
    uses: ./.github/workflows/check.yml

  build:
    needs: version
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, kinds: wheel vscode npm }
          - { os: ubuntu-24.04-arm, kinds: wheel vscode }
          - { os: macos-latest, kinds: wheel vscode }
          - { os: macos-15-intel, kinds: wheel vscode }
          - { os: windows-latest, kinds: wheel vscode }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: cargo xtask package ${{ matrix.kinds }}
      - name: The wheel works on its platform
        run: |
          python -m pip install --no-index --find-links target/packages irlens
          irlens check cli/tests/data
      # These build each crate from its archive, and try the very files that are published.
      - if: contains(matrix.kinds, 'npm')
        run: |
          cargo package --locked
          cargo xtask try-packages
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.os }}
          path: target/packages

  # A job for each registry, so that one that failed can be run again alone.
  publish:
    needs: [check, build]
    strategy:
      fail-fast: false
      matrix:
        registry: [crates, npm, pypi, vscode]
    runs-on: ubuntu-latest
    environment: release
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/download-artifact@v4
        with:
          pattern: packages-*
          merge-multiple: true
          path: target/packages
      - if: matrix.registry == 'crates'
        run: cargo publish --locked --no-verify
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}
      - if: matrix.registry == 'npm'
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          npm publish ./target/packages/*.tgz
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
      - if: matrix.registry == 'pypi'
        run: mkdir dist && cp target/packages/*.whl dist
      - if: matrix.registry == 'pypi'
        uses: pypa/gh-action-pypi-publish@release/v1
      - if: matrix.registry == 'vscode'
        run: npx --yes @vscode/vsce@3.9.2 publish --skip-duplicate --packagePath target/packages/*.vsix
        env:
          VSCE_PAT: ${{ secrets.VSCE_PAT }}
