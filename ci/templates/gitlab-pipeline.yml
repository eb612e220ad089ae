include:
  - local: .gitlab/assay.yml
