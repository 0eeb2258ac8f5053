version: "2"
run:
  build-tags: [reference, manual]
linters:
  default: standard
  enable: [errorlint, misspell, revive, unconvert]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
