#!/usr/bin/env bash
# Gradescope runs this as root, for each submission.
set -euo pipefail
root=${AUTOGRADER_ROOT:-/autograder}
results=$root/results/results.json

# The container may offer no isolation. Programs then still run under another uid, which can
# reach neither the cases nor the results; where that cannot be had, nothing is graded.
mkdir -p "$root/results"
chmod 700 "$root/source" "$root/results"
rm -f "$results"
export JUDGE_REQUIRE_UID=1

# That uid must reach the programs that are built, so the cache can be entered but not listed.
JUDGE_CACHE=$(mktemp -d)
export JUDGE_CACHE
trap 'rm -rf "$JUDGE_CACHE"' EXIT
chmod 711 "$JUDGE_CACHE"
umask 022

# setup.sh installs the course's Python packages here, if it has any.
export PATH=$root/python/bin:$PATH

status=0
"$root/source/judge" autograde "$root/submission" --course "$root/source/course" @ARGUMENTS@ >"$results.part" || status=$?
if [ -s "$results.part" ]; then
    mv "$results.part" "$results"
else
    rm "$results.part"
    # Gradescope takes no results without a score.
    words="NOT GRADED: the autograder could not start, and the fault is not in your program. This 0 is not your mark: tell your instructor."
    printf '{"score": 0, "output": "%s", "output_format": "text", "stdout_visibility": "hidden", "tests": []}\n' "$words" >"$results"
fi
exit "$status"
