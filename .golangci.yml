version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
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
    # docs/architecture.md draws these layers.
    depguard:
      rules:
        # Nothing below the ways in knows of them.
        ways-in:
          list-mode: lax
          files: ["**/backend/**", "!**/backend/app/**", "!**/backend/cli/**", "!**/backend/desktop/**", "!**/backend/mcpserver/**", "!$test"]
          deny:
            - pkg: quorum/backend/app
            - pkg: quorum/backend/cli
            - pkg: quorum/backend/desktop
            - pkg: quorum/backend/mcpserver
        # Each feature has its own SQL, and the ways in have none.
        no-sql:
          list-mode: lax
          files: ["**/backend/app/**", "**/backend/cli/**", "**/backend/desktop/**", "**/backend/mcpserver/**", "!$test"]
          deny:
            - pkg: database/sql
        # The foundations know no feature. Scoring a document is pure, and part of a card.
        foundations:
          list-mode: lax
          files:
            - "**/backend/base/**"
            - "**/backend/card/**"
            - "**/backend/change/**"
            - "**/backend/config/**"
            - "**/backend/evaluation/**"
            - "**/backend/llm/**"
            - "**/backend/render/**"
            - "**/backend/scanner/**"
            - "**/backend/store/**"
            - "!$test"
          allow: [quorum/backend/documents/quality]
          deny:
            - pkg: quorum/backend/backup
            - pkg: quorum/backend/documents
            - pkg: quorum/backend/exchange
            - pkg: quorum/backend/growth
            - pkg: quorum/backend/lifecycle
            - pkg: quorum/backend/metrics
            - pkg: quorum/backend/models
            - pkg: quorum/backend/repository
            - pkg: quorum/backend/review
        # The engine and the plain calculations do no I/O of their own.
        pure:
          list-mode: lax
          files:
            - "**/backend/evaluation/**"
            - "**/backend/documents/quality/**"
            - "**/backend/growth/measures/**"
            - "**/backend/metrics/risk/**"
            - "**/backend/metrics/outcomes/**"
            - "!$test"
          deny:
            - pkg: quorum/backend/render/pdf
            - pkg: quorum/backend/scanner
            - pkg: quorum/backend/store
        # Features, from the lowest up.
        repository:
          list-mode: lax
          files: ["**/backend/repository/**", "**/backend/backup/**", "!$test"]
          deny:
            - pkg: quorum/backend/documents
            - pkg: quorum/backend/exchange
            - pkg: quorum/backend/growth
            - pkg: quorum/backend/lifecycle
            - pkg: quorum/backend/metrics
            - pkg: quorum/backend/models
            - pkg: quorum/backend/review
        lifecycle:
          list-mode: lax
          files: ["**/backend/lifecycle/**", "!$test"]
          allow: [quorum/backend/review/cards]
          deny:
            - pkg: quorum/backend/documents
            - pkg: quorum/backend/exchange
            - pkg: quorum/backend/growth
            - pkg: quorum/backend/metrics
            - pkg: quorum/backend/models
            - pkg: quorum/backend/review
        documents-and-models:
          list-mode: lax
          files: ["**/backend/documents/**", "**/backend/models/**", "!$test"]
          allow: [quorum/backend/review/cards]
          deny:
            - pkg: quorum/backend/exchange
            - pkg: quorum/backend/growth
            - pkg: quorum/backend/metrics
            - pkg: quorum/backend/review
        metrics:
          list-mode: lax
          files: ["**/backend/metrics/**", "!$test"]
          allow: [quorum/backend/growth/people, quorum/backend/review/cards, quorum/backend/review/cardview]
          deny:
            - pkg: quorum/backend/exchange
            - pkg: quorum/backend/growth
            - pkg: quorum/backend/models
            - pkg: quorum/backend/review
        review:
          list-mode: lax
          files: ["**/backend/review/**", "!$test"]
          allow: [quorum/backend/growth/people]
          deny:
            - pkg: quorum/backend/exchange
            - pkg: quorum/backend/growth
        growth:
          list-mode: lax
          files: ["**/backend/growth/**", "!$test"]
          allow: [quorum/backend/review/cards, quorum/backend/review/cardview]
          deny:
            - pkg: quorum/backend/exchange
            - pkg: quorum/backend/review
        # Each large library has one importer.
        go-git:
          list-mode: lax
          files: ["$all", "!**/backend/scanner/**", "!$test"]
          deny:
            - pkg: github.com/go-git
        langchaingo:
          list-mode: lax
          files: ["$all", "!**/backend/llm/**", "!$test"]
          deny:
            - pkg: github.com/tmc/langchaingo
        wails:
          list-mode: lax
          files: ["$all", "!**/backend/desktop/window/**", "!$test"]
          deny:
            - pkg: github.com/wailsapp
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
    - golines
  settings:
    golines:
      max-len: 140
      tab-len: 1
      reformat-tags: false
