#!/usr/bin/env bash
# Makes one kind of package in build/packages. The Makefile builds what each needs first.
# Usage: package.sh deb STAGE | tarball STAGE | bundle STAGE APP | windows WAILS | cli OS/ARCH...
set -euo pipefail
umask 022

fail() { echo "package: $*" >&2; exit 1; }
need() { command -v "$1" >/dev/null || fail "$1 is needed; it is in the package $2"; }

version=$(sed -n 's/.*"productVersion": *"\([^"]*\)".*/\1/p' wails.json)
[[ $version =~ ^[0-9]+\.[0-9]+\.[0-9]+$ ]] || fail "productVersion in wails.json must be like 1.2.3, and is '$version'"
licences=THIRD-PARTY-LICENCES.txt
out=$PWD/build/packages
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$out"

# archive NAME zip|tar.gz packs the folder $work/NAME.
archive() {
  local owner=(--uid 0 --gid 0)
  [[ $(tar --version) != *GNU* ]] || owner=(--owner 0 --group 0)
  rm -f "$out/$1.$2"
  if [ "$2" = zip ]; then
    need zip zip
    (cd "$work" && zip -qry "$out/$1.zip" "$1")
  else
    tar -C "$work" "${owner[@]}" -czf "$out/$1.tar.gz" "$1"
  fi
  echo "Made build/packages/$1.$2"
}

deb() {
  need dpkg-shlibdeps dpkg-dev
  local root=$work/root arch depends
  mkdir -p "$root/DEBIAN" "$root/usr" "$work/debian"
  cp -R "$1/bin" "$1/share" "$root/usr"
  mv "$root/usr/share/zsh/site-functions" "$root/usr/share/zsh/vendor-completions" # where Debian's zsh looks
  mv "$root/usr/share/doc/quorum/$licences" "$root/usr/share/doc/quorum/copyright" # the one file there that slim systems keep
  touch "$work/debian/control"                                                     # dpkg-shlibdeps will not start without it
  depends=$(cd "$work" && dpkg-shlibdeps -O root/usr/bin/quorum)
  arch=$(dpkg --print-architecture)
  cat - build/linux/control >"$root/DEBIAN/control" <<FIELDS
Package: quorum
Version: $version
Architecture: $arch
Maintainer: ${MAINTAINER:-Unspecified}
Installed-Size: $(du -sk "$root/usr" | cut -f1)
Depends: ${depends#shlibs:Depends=}
FIELDS
  (cd "$root" && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)
  dpkg-deb --root-owner-group --build "$root" "$out/quorum_${version}_$arch.deb" >/dev/null
  echo "Made build/packages/quorum_${version}_$arch.deb"
}

tarball() {
  local name
  name=quorum-$version-linux-$(go env GOARCH)
  cp -R "$1" "$work/$name"
  archive "$name" tar.gz
}

bundle() {
  local name
  name=quorum-$version-darwin-$(go env GOARCH)
  mkdir "$work/$name"
  # The licences lie beside the bundle, since adding to it would break its signature.
  cp -R "$2" "$1/share/doc/quorum/$licences" "$work/$name"
  archive "$name" zip
}

windows() {
  local name=quorum-$version-windows-amd64
  mkdir "$work/$name"
  CGO_ENABLED=0 "$1" build -m -nosyncgomod -s -skipbindings -platform windows/amd64 -windowsconsole -o quorum.exe
  mv build/bin/quorum.exe "$work/$name"
  CGO_ENABLED=0 GOOS=windows GOARCH=amd64 build/licences.sh desktop,production >"$work/$name/$licences"
  archive "$name" zip
}

cli() {
  local target name known
  known=$(go tool dist list)
  for target; do
    grep -qxF "$target" <<<"$known" || fail "$target in CLI_TARGETS is not an OS/ARCH that 'go tool dist list' names"
  done
  for target; do
    export CGO_ENABLED=0 GOOS=${target%/*} GOARCH=${target#*/}
    name=quorum-cli-$version-$GOOS-$GOARCH
    mkdir -p "$work/$name"
    go build -ldflags '-s -w' -o "$work/$name/quorum$(go env GOEXE)" .
    build/licences.sh >"$work/$name/$licences"
    if [ "$GOOS" = windows ]; then archive "$name" zip; else archive "$name" tar.gz; fi
  done
}

case ${1:-} in
  deb | tarball | bundle | windows | cli) "$@" ;;
  *) fail "the kinds are deb, tarball, bundle, windows and cli, not '${1:-}'" ;;
esac
