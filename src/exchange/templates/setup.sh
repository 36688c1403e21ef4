#!/usr/bin/env bash
# Gradescope runs this once, as root, while it builds the autograder's image.
set -euo pipefail
root=${AUTOGRADER_ROOT:-/autograder}
packages=(@PACKAGES@)
requirements=(@REQUIREMENTS@)

export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install --yes --no-install-recommends "${packages[@]}"

if [ "${#requirements[@]}" -gt 0 ]; then
    # Beside the source, and not in it, so that programs can read it.
    umask 022
    python3 -m venv "$root/python"
    (cd "$root/source" && "$root/python/bin/python3" -m pip install --no-cache-dir "${requirements[@]}")
fi

# Programs run under another uid, which must not reach the cases.
chmod 700 "$root/source"
chmod 755 "$root/source/judge"
if ! "$root/source/judge" --version; then
    echo "The judge does not start on this image: pack again with the judge of an x86-64 Linux wheel or archive." >&2
    exit 1
fi
