#!/usr/bin/env bash
# Checks for Go and Node, and installs the system packages that are missing, after naming them.
# Usage: setup.sh build|test
set -euo pipefail

fail() { echo "setup: $*" >&2; exit 1; }
has() { command -v "$1" >/dev/null; }

has go || fail "Go 1.26 or later is needed: https://go.dev/dl/"
has npm || fail "Node.js 20.19 or later is needed: https://nodejs.org/"
node -e 'const [major, minor] = process.versions.node.split(".").map(Number); process.exit(major * 100 + minor >= 2019 ? 0 : 1)' ||
  fail "Node.js 20.19 or later is needed, and this is $(node --version)"

if [ "$(uname)" = Darwin ]; then
  xcode-select -p >/dev/null 2>&1 || fail "Xcode's command line tools are needed: xcode-select --install"
  exit 0
fi

column=0 installer=()
if has apt-get; then column=1 installer=(env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends)
elif has dnf; then column=2 installer=(dnf install -y)
elif has pacman; then column=3 installer=(pacman -S --needed --noconfirm)
fi

missing=()
# need CHECK APT DNF PACMAN
need() {
  local check=$1
  eval "$check" >/dev/null 2>&1 && return
  shift "$((column > 0 ? column : 1))"
  missing+=("$1")
}

need "has gcc" build-essential gcc base-devel
need "has pkg-config" pkg-config pkgconf-pkg-config pkgconf
need "pkg-config --exists gtk+-3.0" libgtk-3-dev gtk3-devel gtk3
need "pkg-config --exists webkit2gtk-4.1" libwebkit2gtk-4.1-dev webkit2gtk4.1-devel webkit2gtk-4.1
if [ "${1:-build}" = test ]; then
  need "has git" git git git
  need "has sqlite3" sqlite3 sqlite sqlite
  need "has jq" jq jq jq
  need "has pdftotext" poppler-utils poppler-utils poppler
  need "find /usr/share/fonts -name 'NotoSansCJK*' | grep ." fonts-noto-cjk google-noto-sans-cjk-fonts noto-fonts-cjk
  need "find /usr/share/fonts -name 'NotoSansTamil*' | grep ." fonts-noto-core default-fonts-other-sans noto-fonts
  need "find /usr/share/fonts -name 'NotoColorEmoji*' | grep ." fonts-noto-color-emoji google-noto-color-emoji-fonts noto-fonts-emoji
  need "has Xvfb" xvfb xorg-x11-server-Xvfb xorg-server-xvfb
  need "has openbox" openbox openbox openbox
  need "has ss" iproute2 iproute iproute2
  need "has pgrep" procps procps-ng procps-ng
  need "has xdotool" xdotool xdotool xdotool
  need "has ${CHROMIUM:-chromium} || has chromium-browser || has google-chrome" chromium chromium chromium
fi
[ ${#missing[@]} -gt 0 ] || exit 0
[ "$column" -gt 0 ] || fail "install your system's equivalents of these packages: ${missing[*]}"

as_root=()
if [ "$(id -u)" -ne 0 ]; then
  has sudo || fail "as root, install these packages: ${missing[*]}"
  as_root=(sudo)
fi
echo "Installing these system packages: ${missing[*]}"
[ "$column" -ne 1 ] || "${as_root[@]}" apt-get update -qq
"${as_root[@]}" "${installer[@]}" "${missing[@]}"
