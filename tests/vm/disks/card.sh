#!/usr/bin/env bash
# The SD card, as newly flashed: the system, the kernel module, the files under guest/, and the user pi.
# shellcheck source=tests/vm/disks/common.sh
source "$(dirname "$0")/common.sh"

kernel=$(ls "$SYSTEM/usr/lib/modules")
rm -rf "$WORKSHOP/module"
cp -r "$VM/module" "$WORKSHOP/module"
inside "$WORKSHOP" make -s -C "/usr/lib/modules/$kernel/build" M=/module modules
install -D -m 644 -t "$SYSTEM/usr/lib/modules/$kernel/extra" "$WORKSHOP/module/pretend_pi.ko"
inside "$SYSTEM" depmod "$kernel"
cp "$VM/pauses.c" "$WORKSHOP"
inside "$WORKSHOP" gcc -Wall -shared -fPIC -o /pauses.so /pauses.c
install -m 644 "$WORKSHOP/pauses.so" "$SYSTEM/usr/local/lib"

card=$VM_DIR/card
rm -rf "$card" "$card.img"
# Hard links take no room, so files are only ever replaced here, and never written into.
cp -al "$SYSTEM" "$card"
rm -r "${card:?}"/{etc,var/log,var/lib/apt/lists,usr/sbin/policy-rc.d}
cp -a "$SYSTEM/etc" "$card"
cp -r --remove-destination "$VM/guest/." "$card"
mkdir -p "$card"/{media/stick,var/log/journal}
rm -f "$card/etc/resolv.conf"
inside "$card" groupadd --system --force gpio
inside "$card" groupadd --system --force i2c
inside "$card" groupadd --system --force spi
inside "$card" useradd --create-home --shell /bin/bash --groups sudo,gpio,i2c,spi,dialout,audio pi
inside "$card" systemctl --quiet enable firmware.service
inside "$card" git config --system safe.directory '*'

cp "$card/boot/vmlinuz-$kernel" "$VM_DIR/kernel"
"$VM/disks/initrd.sh" "$kernel"
mkfs.ext4 -q -d "$card" "$card.img" 4G >/dev/null
rm -rf "$card"
