name: Check Kiln manifests
description: Checks a tree of graphics manifests, and annotates each mistake on its line.
branding:
  icon: image
  color: orange
inputs:
  root:
    description: The folder that holds graphics/, from the top of the workspace.
    default: .
  args:
    description: More for `manifestc check`, such as `--werror`. Quotes keep spaces.
    default: ""
runs:
  using: composite
  steps:
    # Inputs go through the environment, so that the shell never reads them as code.
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action"'
      env:
        KILN_REPOSITORY: ${{ github.action_repository || github.repository }}
        KILN_ROOT: ${{ inputs.root }}
        KILN_ARGS: ${{ inputs.args }}
