version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocritic
    - gocyclo
    - gosec
    - misspell
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - sqlclosecheck
    - unconvert
    - unparam
    - usetesting
  settings:
    gocyclo:
      min-complexity: 30
    gosec:
      excludes:
        - G115 # sizes are bounded where they are read
        - G204 # git is run on purpose, with no shell
        - G304 # users name the files to read
        - G703
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling
    rules:
      - path: _test\.go
        linters: [gosec]
        text: G404 # property tests need a seeded generator

formatters:
  enable:
    - gofmt
