name: Assay
description: Judges an A2A gateway by scenarios, or checks an agent against the specification

inputs:
  paths:
    description: Scenario files and folders, one to a line. The default is the bundled suite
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
    - name: Build Assay
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH/../.."
        make -s BUILD=build setup all
        echo "$PWD/build" >>"$GITHUB_PATH"

    # An input inside `run` would be read as shell code, so each travels as a variable.
    - name: Run Assay
      shell: bash
      env:
        ASSAY_PATHS: ${{ inputs.paths }}
        ASSAY_GATEWAY_CMD: ${{ inputs.gateway-cmd }}
        ASSAY_AGENT_URL: ${{ inputs.agent-url }}
        ASSAY_PROFILE: ${{ inputs.profile }}
        ASSAY_ARGUMENTS: ${{ inputs.arguments }}
        ASSAY_RESULTS: ${{ inputs.results }}
      run: '"$GITHUB_ACTION_PATH/judge"'
