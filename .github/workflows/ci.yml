name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm  # the cartridges are compared with what Debian 12 compiles
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
