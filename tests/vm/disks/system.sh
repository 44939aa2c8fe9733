#!/usr/bin/env bash
# Debian trixie, with a little of what Raspberry Pi OS Lite comes with. It has no compiler, and nothing for the box.
# shellcheck source=tests/vm/disks/common.sh
source "$(dirname "$0")/common.sh"

rm -rf "$SYSTEM"
debootstrap --variant=minbase trixie "$SYSTEM" >/dev/null
# Nothing may start on this computer while it is being installed.
printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$SYSTEM/usr/sbin/policy-rc.d"
inside "$SYSTEM" apt-get update -qq
install_in "$SYSTEM" systemd systemd-sysv udev dbus kmod libpam-systemd login e2fsprogs zstd initramfs-tools
install_in "$SYSTEM" linux-image-amd64 network-manager wpasupplicant wireless-regdb sudo git python3 procps iproute2 \
    iw curl busybox qemu-guest-agent
