name: Assay
description: Runs scenarios and recordings against an agent or a gateway, and checks an agent against the specification

inputs:
  paths:
    description: Scenario files and folders, one to a line. The default is those beside assay.yaml, or else the bundled suite
  target:
    description: The file that describes the program under test. The default is assay.yaml, if it is there
  check:
    description: Whether to check that file's agent against the specification too
    default: "false"
  check-arguments:
    description: Further arguments for that check, one to a line
  bundled:
    description: Whether to run the bundled suite against the gateway too
    default: "false"
  gateway-cmd:
    description: The command that starts the gateway. The default is the reference gateway
  agent-url:
    description: The URL of a running agent, to check in place of a gateway
  profile:
    description: The name or file of a profile
  arguments:
    description: Further arguments, one to a line
  results:
    description: The folder for the reports
    default: assay-results

runs:
  using: composite
  steps:
    - name: Prepare Assay
      id: assay
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH/../.."
        ci/prerequisites install build
        echo "key=$(ci/action/cache-key)" >>"$GITHUB_OUTPUT"
        echo "build=$PWD/build" >>"$GITHUB_OUTPUT"
        echo "$PWD/build" >>"$GITHUB_PATH"

    - name: Restore the build
      id: restore
      uses: actions/cache/restore@v6
      with:
        key: ${{ steps.assay.outputs.key }}
        path: ${{ steps.assay.outputs.build }}/assay*

    - name: Build Assay
      if: steps.restore.outputs.cache-hit != 'true'
      shell: bash
      run: make -s -C "$GITHUB_ACTION_PATH/../.." BUILD=build all

    # At once, since a job that fails would save nothing at its end.
    - name: Keep the build
      if: steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v6
      with:
        key: ${{ steps.assay.outputs.key }}
        path: ${{ steps.assay.outputs.build }}/assay*

    # An input inside `run` would be read as shell code, so each travels as a variable.
    - name: Run Assay
      shell: bash
      env:
        ASSAY_PATHS: ${{ inputs.paths }}
        ASSAY_TARGET: ${{ inputs.target }}
        ASSAY_CHECK: ${{ inputs.check }}
        ASSAY_CHECK_ARGUMENTS: ${{ inputs.check-arguments }}
        ASSAY_BUNDLED: ${{ inputs.bundled }}
        ASSAY_GATEWAY_CMD: ${{ inputs.gateway-cmd }}
        ASSAY_AGENT_URL: ${{ inputs.agent-url }}
        ASSAY_PROFILE: ${{ inputs.profile }}
        ASSAY_ARGUMENTS: ${{ inputs.arguments }}
        ASSAY_RESULTS: ${{ inputs.results }}
      run: '"$GITHUB_ACTION_PATH/judge"'
