# Four shards, then one job that judges the whole. The image has clconform and the driver.
default:
  image: registry.example.com/driver-ci:latest

variables:
  CASES: "*"
  BASELINE: ci/baseline.csv

shard:
  stage: test
  tags: [gpu]
  parallel: 4
  script:
    # A shard gets the baseline so that it retries only what is unexpected.
    - >-
      clconform run "$CASES" --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL"
      --baseline "$BASELINE" --retries 2 --json "shard-$CI_NODE_INDEX.json"
  artifacts:
    when: always
    paths: [shard-*.json]

gate:
  stage: test
  needs: [shard]
  when: always
  script:
    - >-
      clconform merge shard-*.json --baseline "$BASELINE"
      --json results.json --junit junit.xml --html report.html
  artifacts:
    when: always
    paths: [results.json, report.html]
    reports:
      junit: junit.xml
