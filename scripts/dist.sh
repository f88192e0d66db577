#!/bin/sh
# Builds dist/: an archive for each system, the static site, and their checksums.
# The arguments, such as linux/amd64, name the systems.
set -eu
cd "$(dirname "$0")/.."

work=$(mktemp -d)
trap 'rm -rf "$work" site/engine' EXIT
trap 'exit 1' INT TERM
rm -rf dist site/engine
mkdir dist
dist=$PWD/dist
export CGO_ENABLED=0

# The programs carry the engine (site/release.go), so that they write a site without Go.
go run -trimpath ./cmd/hyperplane site "$work/built" >/dev/null
mv "$work/built/engine" site/engine
sh scripts/licences.sh >site/engine/LICENCES.txt

go run -trimpath -tags release ./cmd/hyperplane site "$work/hyperplane-site" >/dev/null
(cd "$work" && zip -qrX "$dist/hyperplane-site.zip" hyperplane-site)

for system in "$@"; do
  os=${system%/*} arch=${system#*/}
  name=hyperplane-$os-$arch
  echo "Building $name"
  GOOS=$os GOARCH=$arch go build -trimpath -tags release -buildvcs=true -ldflags='-s -w' -o "$work/$name/" ./cmd/hyperplane
  cp -R README.md CHANGELOG.md LICENSE THIRD-PARTY.md site/engine/LICENCES.txt docs examples "$work/$name"
  if [ "$os" = windows ]; then
    (cd "$work" && zip -qrX "$dist/$name.zip" "$name")
  else
    tar -czf "$dist/$name.tar.gz" -C "$work" "$name"
  fi
done

(cd dist && if command -v sha256sum >/dev/null; then sha256sum hyperplane-*; else shasum -a 256 hyperplane-*; fi >SHA256SUMS)
cat dist/SHA256SUMS
