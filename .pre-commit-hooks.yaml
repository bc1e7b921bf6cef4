- id: quorum
  name: Quorum
  description: Stops a commit that has a critical finding, such as a live key.
  entry: quorum check --staged
  language: golang
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
- id: quorum-system
  name: Quorum
  description: The same, with the quorum that is already on PATH.
  entry: quorum check --staged
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
