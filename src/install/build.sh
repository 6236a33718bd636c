#!/bin/sh
# Compiles dist/ljos on a machine that has only Node. Bun and the libraries are fetched into a scratch folder, so the
# binary is all that stays.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd -P)

fail() {
  echo "ljos: $1" >&2
  exit 1
}

[ -w "$root" ] || fail "The binary is not built yet, and $root is read-only. As its owner, run: sh '$0'"
version=$(sed -n 's/.*"packageManager": *"bun@\([^"]*\)".*/\1/p' "$root/package.json")
scratch=$(mktemp -d)
staged="$root/dist/ljos.$$"
trap 'rm -rf "$scratch" "$staged"' EXIT
trap 'exit 1' HUP INT TERM

# Prints the first of these programs that is the pinned Bun and runs on this machine.
pinned() {
  for candidate; do
    if [ "$("$candidate" --version 2>/dev/null)" = "$version" ]; then echo "$candidate" && return; fi
  done
  return 1
}

if ! bun=$(pinned "$(command -v bun)"); then
  # The settings of the npm that runs this script are inherited, and `--global` is among them.
  npm install --prefix "$scratch/runtime" --global=false --location=project --include=optional --ignore-scripts \
    --no-audit --no-fund --loglevel=error "bun@$version" >&2 ||
    fail "npm could not fetch Bun $version, which compiles ljos. Check the network, and try again."
  bun=$(pinned "$scratch"/runtime/node_modules/@oven/*/bin/bun) ||
    fail "Bun $version, which compiles ljos, does not run from $scratch. It needs Linux or macOS on x64 or arm64, and a TMPDIR that allows programs."
fi

mkdir -p "$scratch/ljos" "$root/dist"
cd "$root"
cp -R src build.ts package.json bun.lock tsconfig.json "$scratch/ljos"
cd "$scratch/ljos"
"$bun" install --frozen-lockfile --ignore-scripts --no-summary --cache-dir "$scratch/cache" >&2 ||
  fail "Bun could not fetch the libraries. Check the network, and try again."
"$bun" build.ts >&2
# In two steps, so that a command which starts meanwhile never finds half a binary.
mv dist/ljos "$staged"
mv "$staged" "$root/dist/ljos"
