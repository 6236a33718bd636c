#!/bin/sh
# Stands in for the binary where install scripts did not run, or where a checkout is linked. It ends in `exec`, so
# ljos has the same parent, signals and exit code as without it.
set -e
self=$(readlink -f "$0")
root=${self%/src/install/launcher.sh}
if [ ! -x "$root/dist/ljos" ]; then
  echo "ljos: Building the binary. This happens once." >&2
  sh "$root/src/install/build.sh" </dev/null
fi
exec "$root/dist/ljos" "$@"
