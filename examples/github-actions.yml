# Four shards, then one job that judges the whole. The runners have clconform and the driver.
name: OpenCL
on: [push, pull_request]

permissions:
  contents: read

env:
  CASES: "*"
  BASELINE: ci/baseline.csv

jobs:
  shard:
    runs-on: [self-hosted, linux]
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
      SHARDS: ${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v4
      # A shard gets the baseline so that it retries only what is unexpected.
      - run: >-
          clconform run "$CASES" --shard "$SHARD/$SHARDS"
          --baseline "$BASELINE" --retries 2 --json "shard-$SHARD.json"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shard-*.json

  gate:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: [self-hosted, linux]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
      - run: >-
          clconform merge shard-*.json --baseline "$BASELINE"
          --json results.json --junit junit.xml --html report.html
          --markdown - >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: |
            results.json
            junit.xml
            report.html
