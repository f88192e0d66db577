#!/bin/sh
# Prints the licence of everything that the program and its engine hold.
set -eu
cd "$(dirname "$0")/.."

show() {
  printf '\n\n======== %s ========\n\n' "$1"
  cat "$2"
}

# The folder of each package that is linked in, and of its module: some packages have a licence of their own.
folders() {
  GOOS=$1 GOARCH=$2 go list -deps -f '{{with .Module}}{{if not .Main}}{{.Dir}}
{{$.Dir}}{{end}}{{end}}' "$3"
}

echo "The licences of Hyperplane, and of the code, fonts and data that it holds."
show Hyperplane LICENSE
for file in static/lib/*.txt dataset/data/*.txt; do
  show "$file" "$file"
done
# Homebrew keeps Go's licence one folder up.
root=$(go env GOROOT)
[ -f "$root/LICENSE" ] || root=$root/..
show Go "$root/LICENSE"

cache=$(go env GOMODCACHE)
linked=$(folders linux amd64 ./cmd/hyperplane && folders darwin arm64 ./cmd/hyperplane &&
  folders windows amd64 ./cmd/hyperplane && folders js wasm ./cmd/engine)
echo "$linked" | sort -u | while read -r folder; do
  for file in "$folder"/LICEN[CS]E* "$folder"/COPYING* "$folder"/NOTICE* "$folder"/PATENTS "$folder"/THIRD_PARTY_LICENSES/*; do
    if [ -f "$file" ]; then show "${file#"$cache"/}" "$file"; fi
  done
done
