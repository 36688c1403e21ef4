name: giudice
description: Installs the judge, and verifies a course or checks a student's program
inputs:
  arguments:
    description: What to give to `judge`, as a shell would read it. Empty only installs it
    default: verify --course .
runs:
  using: composite
  steps:
    - name: Install the judge
      shell: bash
      env:
        # GitHub fills the repository and the ref in `env`, and leaves them empty in `run`.
        RELEASE: https://github.com/${{ github.action_repository }}/releases/download/${{ github.action_ref }}
      run: |
        root=$RUNNER_TEMP/giudice status=0
        bash "$GITHUB_ACTION_PATH/release/install.sh" "$RELEASE" "$root/bin" || status=$?
        if [ "$status" = 3 ]; then
          echo "::notice::This version of the action is no release, so the judge is built from source. That takes minutes."
          cargo install --locked --path "$GITHUB_ACTION_PATH" --root "$root"
        elif [ "$status" != 0 ]; then
          exit "$status"
        fi
        echo "$root/bin" >>"$GITHUB_PATH"
    - name: Run the judge
      if: inputs.arguments != ''
      shell: bash
      env:
        ARGUMENTS: ${{ inputs.arguments }}
      run: eval "judge $ARGUMENTS"
