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
      - uses: actions/checkout@v4

      - name: Fetch Assay
        env:
          ASSAY_REPOSITORY: ${{ vars.ASSAY_REPOSITORY }}
          ASSAY_REF: ${{ vars.ASSAY_REF }}
        run: |
          git init -q .assay
          git -C .assay fetch -q --depth 1 -- "${ASSAY_REPOSITORY:?set it to the git URL of Assay}" "${ASSAY_REF:-HEAD}"
          git -C .assay checkout -q FETCH_HEAD

      # Build your gateway here, and name it below. Without that, the reference gateway is judged.

      - uses: ./.assay/ci/action
        with:
          paths: scenarios
          # gateway-cmd: node "$GITHUB_WORKSPACE/dist/index.js"
          # profile: contract

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: assay-results
          path: assay-results
