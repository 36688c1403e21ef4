#!/usr/bin/env bash
# Installs a released judge into a folder, after checking its checksum.
# Usage: install.sh ADDRESS-OF-THE-RELEASE'S-FILES FOLDER
# Exits with 3 if there is no such release, or none for this system.
set -euo pipefail
address=$1 folder=$2

case "$(uname -s) $(uname -m)" in
    "Linux x86_64") archive=judge-x86_64-unknown-linux-gnu.tar.gz ;;
    "Linux aarch64") archive=judge-aarch64-unknown-linux-gnu.tar.gz ;;
    "Darwin x86_64") archive=judge-x86_64-apple-darwin.tar.gz ;;
    "Darwin arm64") archive=judge-aarch64-apple-darwin.tar.gz ;;
    MINGW*" x86_64" | MSYS*" x86_64") archive=judge-x86_64-pc-windows-msvc.tar.gz ;;
    *) echo "No judge is released for $(uname -sm)." >&2; exit 3 ;;
esac

mkdir -p "$folder"
cd "$folder"
fetch() { curl --fail --silent --show-error --location --retry 3 --remote-name "$address/$1"; }
if ! fetch "$archive.sha256"; then
    echo "There is no $archive at $address." >&2
    exit 3
fi
fetch "$archive"
if command -v sha256sum >/dev/null; then checker=(sha256sum); else checker=(shasum -a 256); fi
"${checker[@]}" -c "$archive.sha256"
tar -xzf "$archive"
rm "$archive" "$archive.sha256"
