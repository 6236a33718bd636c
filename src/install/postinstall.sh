#!/bin/sh
# Run by the package manager, in the package's folder. In a checkout it does nothing.
set -eu
root=$(pwd -P)

case $root in
*/node_modules/ljos)
  sh src/install/build.sh
  # npm's command is a link to the launcher, so from here on it is the binary itself. Other package managers write a
  # shim that hands the launcher to sh.
  case ${npm_config_user_agent-} in npm/*) ln -sf ../../dist/ljos src/install/launcher.sh ;; esac
  ;;
*/git-clone*)
  # To prepare a git URL, npm runs a second `npm install` in a temporary clone. That one inherits `--global`, and puts
  # a link to the clone where the package is about to be unpacked, so the package would vanish with the clone.
  destination=${npm_config_global_prefix-}/lib/node_modules/ljos
  if [ -L "$destination" ] && [ "$(cd "$destination" && pwd -P)" = "$root" ]; then
    rm "$destination"
    mkdir "$destination"
  fi
  ;;
esac
