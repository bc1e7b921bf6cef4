#!/usr/bin/env bash
# Lays out the built app as it is installed under a prefix. The .deb, the tarball and `make install` all start from this.
# Usage: stage.sh PROGRAM TAGS FOLDER
set -euo pipefail
program=$1 tags=$2 stage=$3
umask 022

put() {
  mkdir -p "$(dirname "$stage/$1")"
  cat >"$stage/$1"
}

rm -rf "$stage"
put bin/quorum <"$program"
put install.sh <build/install.sh
chmod +x "$stage/bin/quorum" "$stage/install.sh"
"$program" completion bash | put share/bash-completion/completions/quorum
"$program" completion zsh | put share/zsh/site-functions/_quorum
"$program" completion fish | put share/fish/vendor_completions.d/quorum.fish
put share/applications/quorum.desktop <build/linux/quorum.desktop
put share/icons/hicolor/512x512/apps/quorum.png <build/appicon.png
put share/icons/hicolor/scalable/apps/quorum.svg <build/appicon.svg
build/licences.sh "$tags" | put share/doc/quorum/THIRD-PARTY-LICENCES.txt
