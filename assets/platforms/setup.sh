#!/usr/bin/env bash
# Installs pilas-grade from the package beside this script. Run it once, as root, on Debian or Ubuntu.
set -euo pipefail

programs="{{programs}}"
system_packages="{{systemPackages}}"
type_checkers="{{typeCheckers}}"
prefix="${PREFIX:-/usr/local}"
export PATH="$prefix/bin:$PATH" DEBIAN_FRONTEND=noninteractive

cd "$(dirname "$0")"
[ -f pilas-grade.tgz ] || cd source

has() { command -v "$1" > /dev/null; }

install_packages() {
  apt-get update
  apt-get install -y --no-install-recommends "$@"
}

# The distribution's own Node.js is often too old.
install_node() (
  has curl || install_packages curl ca-certificates
  releases=https://nodejs.org/dist/latest-v22.x
  processor=$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
  cd "$(mktemp -d)"
  curl -fsSL "$releases/SHASUMS256.txt" | grep "linux-$processor.tar.gz\$" > checksum
  archive=$(awk '{ print $2 }' checksum)
  curl -fsSL "$releases/$archive" > "$archive"
  sha256sum --check checksum
  mkdir -p "$prefix"
  tar -xzf "$archive" -C "$prefix" --strip-components=1 --no-same-owner
)

if ! has npm || ! node -e 'process.exit(parseInt(process.versions.node) >= 20 ? 0 : 1)'; then
  install_node
  hash -r
fi

for program in $programs; do
  has "$program" && continue
  install_packages $system_packages
  break
done

npm install --global --prefix "$prefix" --ignore-scripts --no-audit --no-fund ./pilas-grade.tgz
# Only the notes on type errors need these, and a report says when they are left out.
for checker in $type_checkers; do
  npm install --global --prefix "$prefix" --ignore-scripts --no-audit --no-fund "$checker" || true
done
pilas-grade --version
