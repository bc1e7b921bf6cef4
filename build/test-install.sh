#!/usr/bin/env bash
# Installs the staged app under a scratch home, uses what was installed, and removes it.
# Usage: test-install.sh STAGE
set -euo pipefail
stage=$1
home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
prefix="$home/my apps"
passed=0

scratch() { env -i HOME="$home" PATH="$prefix/bin:$PATH" "$@"; }

# expect WHAT WANTED GOT
expect() {
  [ "$2" = "$3" ] || { printf 'FAIL: %s\nwanted: %s\ngot: %s\n' "$1" "$2" "$3" >&2; exit 1; }
  passed=$((passed + 1))
}

scratch PREFIX="$prefix" "$stage/install.sh" >/dev/null
expect "all that is staged is installed" "$(cd "$stage" && find bin share -type f | sort)" "$(cd "$prefix" && find bin share -type f | sort)"
expect "the version" "quorum $(jq -r .info.productVersion wails.json)" "$(scratch quorum --version)"
expect "the desktop entry" "Exec=\"$prefix/bin/quorum\"" "$(grep ^Exec= "$prefix/share/applications/quorum.desktop")"

licences=$prefix/share/doc/quorum/THIRD-PARTY-LICENCES.txt
expect "a licence for each module in the program" \
  "$(go version -m "$prefix/bin/quorum" | awk '$1 == "dep" { print $2, $3 }' | sort)" "$(sed -n 's/^======== Go module: //p' "$licences" | sort)"
expect "a licence for each dependency of the page" "" \
  "$(jq -r '.dependencies | keys[]' frontend/package.json | grep -vxFf <(awk '/^======== npm package:/ { print $4 }' "$licences"))"

scratch DESTDIR="$home/root" PREFIX=/usr "$stage/install.sh" >/dev/null
expect "DESTDIR is not in the entry" 'Exec="/usr/bin/quorum"' "$(grep ^Exec= "$home/root/usr/share/applications/quorum.desktop")"
expect "a relative prefix" "install: PREFIX must be an absolute path, and is apps" "$(scratch PREFIX=apps "$stage/install.sh" 2>&1)"

scratch PREFIX="$prefix" build/install.sh uninstall
expect "nothing is left" "" "$(find "$prefix" -type f)"
echo "$passed passed, 0 failed"
