name: Check

on:
  pull_request:
  # The Pages workflow publishes the site that these checks ran on.
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/irlens
            ~/.cache/trunk
          key: tools-${{ hashFiles('xtask/src/tools.rs', 'Cargo.lock') }}
          restore-keys: tools-
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq --no-install-recommends neovim
      - run: cargo xtask lint
      - run: cargo xtask test
      - if: github.event_name != 'pull_request'
        uses: actions/upload-pages-artifact@v3
        with:
          path: dist
