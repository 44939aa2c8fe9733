#!/usr/bin/env bash
# Stages an install, an upgrade and an uninstall with the real venv, pip and program. Downloads the dependencies.
set -euo pipefail
# shellcheck source=/dev/null
source "$(dirname "$0")/common.sh"

root=$SCRATCH/root
games=$root/var/lib/tabletop-companion
companion=$root/usr/local/bin/companion
stage() { "$PROJECT/systemd/install.sh" --root "$root" "$@"; }

mkdir -p "$root/boot/firmware"
echo "dtparam=audio=on" >"$root/boot/firmware/config.txt"
stage --profile waveshare-hat
grep -qx "dtparam=spi=on" "$root/boot/firmware/config.txt" || fail "SPI was not switched on"
expect_win "after installing" "$companion"

printf '%s\n' "game: turbo-team" "players: Mia, Leo" "hops: 7" "throw green" >record.txt
"$companion" import record.txt --data "$games"
before=$("$companion" export --data "$games")
first=$(readlink -f "$root/opt/tabletop-companion/current")
stage
[[ ! -e $first ]] || fail "the upgrade left the first version behind"
[[ $("$companion" export --data "$games") == "$before" ]] || fail "the upgrade changed the game"
expect_win "after upgrading" "$companion"

stage --uninstall
[[ ! -L $companion && $(ls "$games") ]] || fail "uninstalling must remove the command and keep the games"
echo "ok, uninstalled"
