#!/usr/bin/env bash
# Prints the licences of everything that one build of Quorum holds.
# Usage: [GOOS=... GOARCH=...] licences.sh [TAGS]    With tags it is the desktop app, whose page must be built already.
set -euo pipefail
cd "$(dirname "$0")/.."
export LC_ALL=C
tags=${1:-}

fail() { echo "licences: $*" >&2; exit 1; }

# in_folder FOLDER lists the licences and notices that lie there, and those in a folder of licences.
in_folder() {
  local entry
  for entry in "$1"/*; do
    case ${entry##*/} in
      *.go | *.js | *.mjs | *.ts) ;;
      [Ll][Ii][Cc][Ee][Nn][CcSs][Ee]* | COPYING* | NOTICE* | PATENTS | THIRD_PARTY*) find "$entry" -type f ! -name '*.go' ;;
    esac
  done
}

# section TITLE ROOT prints the files that are named on standard input.
section() {
  local files file
  files=$(sort -u)
  [ -n "$files" ] || fail "found no licence for $1 in $2"
  printf '\n\n======== %s\n' "$1"
  while read -r file; do
    printf '\n-------- %s\n\n' "${file#"$2"/}"
    cat "$file"
  done <<<"$files"
}

echo "Quorum holds the following work of others, each under its own terms."
echo "The source of each Go module and npm package is published under the name and version given."

# Some distributions move Go's licence out of its root.
goroot=$(go env GOROOT)
for root in "$goroot" "$goroot/.." /usr/share/licenses/go /usr/share/licenses/golang; do
  [ ! -f "$root/LICENSE" ] || break
done
[ -f "$root/LICENSE" ] || root=$(go list -m -f '{{.Dir}}' golang.org/x/sync) # the same text
in_folder "$root" | section "Go runtime and standard library: $(go env GOVERSION)" "$root"

fonts=backend/render/pdf/fonts
for file in "$fonts"/*-LICENSE.txt; do
  section "Font: $(basename "$file" -LICENSE.txt)" "$fonts" <<<"$file"
done

# A linked package may have terms of its own, in any folder between it and its module's root.
packages=$(go list -deps -tags "$tags" -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}|{{.Dir}}|{{$.Dir}}{{end}}{{end}}' .)
cut -d'|' -f1,2 <<<"$packages" | sort -u | while IFS='|' read -r module root; do
  grep -F "$module|$root|" <<<"$packages" | cut -d'|' -f3 | while read -r folder; do
    while [ ${#folder} -ge ${#root} ]; do
      echo "$folder"
      folder=${folder%/*}
    done
  done | sort -u | while read -r folder; do in_folder "$folder"; done | section "Go module: $module" "$root"
done

[ -n "$tags" ] || exit 0
bundled=./frontend/dist/.vite/bundled.json
[ -f "$bundled" ] || fail "$bundled is missing; run make build first"
node -e 'for (const { name, version } of require(process.argv[1])) console.log(name, version)' "$bundled" | while read -r name version; do
  in_folder "frontend/node_modules/$name" | section "npm package: $name $version" "frontend/node_modules/$name"
done
