#!/usr/bin/env bash
# Usage: copy-files.sh SYSTEM SETUP
# Copies the units and rules under SYSTEM, which stands for /etc or /usr/lib, and what sets a box up into SETUP.
set -euo pipefail
cd "$(dirname "$0")"

install -D -m 644 -t "$1/systemd/system" ./*.service ./*.socket
install -D -m 644 -t "$1/udev/rules.d" ./*.rules
install -D -m 644 sysusers.conf "$1/sysusers.d/tabletop-companion.conf"
install -D -m 644 modules.conf "$1/modules-load.d/tabletop-companion.conf"
install -D -m 644 -t "$2" setup.sh sysusers.conf boot_config.py check_release.py ../companion/settings.example.toml
install -m 755 -t "$2" tabletop-companion-setup tabletop-companion-wifi
