#!/bin/sh
# Installs the Quorum that lies beside this script, or removes it. Settings and cards are left alone.
# Usage: [PREFIX=~/.local] [DESTDIR=...] install.sh [uninstall]
set -eu
umask 022

fail() { echo "install: $*" >&2; exit 1; }

here=$(dirname "$0")
prefix=${PREFIX:-$HOME/.local}
case $prefix in
  /*) ;;
  \~/*) prefix=$HOME/${prefix#??} ;; # not every shell expands it after PREFIX=
  *) fail "PREFIX must be an absolute path, and is $prefix" ;;
esac
prefix=${prefix%/}
target=${DESTDIR:-}$prefix
entry=share/applications/quorum.desktop
files="bin/quorum $entry
  share/bash-completion/completions/quorum share/zsh/site-functions/_quorum share/fish/vendor_completions.d/quorum.fish
  share/icons/hicolor/512x512/apps/quorum.png share/icons/hicolor/scalable/apps/quorum.svg
  share/doc/quorum/THIRD-PARTY-LICENCES.txt"

case ${1:-install} in
  install) ;;
  uninstall)
    [ -e "$target/bin/quorum" ] || echo "There is no $target/bin/quorum. Was it installed with another PREFIX?"
    for file in $files; do rm -f "$target/$file"; done
    [ ! -d "$target/share/doc/quorum" ] || rmdir "$target/share/doc/quorum"
    exit 0
    ;;
  *) fail "unknown argument $1; usage: [PREFIX=DIR] [DESTDIR=DIR] $0 [uninstall]" ;;
esac

case $prefix in
  *[\"\`\$\\%]*) fail "a desktop entry cannot name $prefix; choose a PREFIX without \" \` \$ \\ or %" ;;
esac
[ -f "$here/bin/quorum" ] || fail "there is no bin/quorum beside this script; in a clone, run make install"
for file in $files; do
  folder=$(dirname "$target/$file")
  if ! mkdir -p "$folder" || [ ! -w "$folder" ]; then
    fail "cannot write to $folder; choose another PREFIX, or run this as root"
  fi
done
for file in $files; do install -m 644 "$here/$file" "$target/$file"; done
chmod 755 "$target/bin/quorum"
# A desktop's PATH often lacks ~/.local/bin.
{ grep -v '^Exec=' "$here/$entry"; printf 'Exec="%s/bin/quorum"\n' "$prefix"; } >"$target/$entry"

echo "Installed $target/bin/quorum"
case :$PATH: in
  *:"$prefix/bin":*) ;;
  *) [ -n "${DESTDIR:-}" ] || echo "Add $prefix/bin to your PATH to run it by name." ;;
esac
