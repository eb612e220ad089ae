# Needs the repository variable ASSAY_REPOSITORY, the git URL of Assay.
# The variable ASSAY_REF pins a tag, branch or commit.
name: Assay

on: [push, pull_request]

permissions:
  contents: read

jobs:
  assay:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7

      - name: Fetch Assay
        env:
          ASSAY_REPOSITORY: ${{ vars.ASSAY_REPOSITORY }}
          ASSAY_REF: ${{ vars.ASSAY_REF }}
        run: |
          git init -q .assay
          git -C .assay fetch -q --depth 1 -- "${ASSAY_REPOSITORY:?set it to the git URL of Assay}" "${ASSAY_REF:-HEAD}"
          git -C .assay checkout -q FETCH_HEAD

      # Build your gateway here, and name it below. Without that, the reference gateway is judged. #if reference
      # Install or build your program here. Assay starts it as assay.yaml says. #if a2a http command plan

      # It runs the folders scenarios and regressions. #if a2a http command plan
      - uses: ./.assay/ci/action
        with:
          results: assay-results
          check: true #if a2a
          # check-arguments: --profile=known-failures.yaml #if a2a
          bundled: true #if plan reference
          paths: scenarios #if reference
          # gateway-cmd: node "$GITHUB_WORKSPACE/dist/index.js" #if reference
          # profile: contract #if plan reference

      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: assay-results
          path: assay-results
