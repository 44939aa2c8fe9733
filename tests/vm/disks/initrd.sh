#!/usr/bin/env bash
# Usage: initrd.sh KERNEL. An initrd that only mounts the card: under emulation, Debian's own doubles each boot.
# shellcheck source=tests/vm/disks/common.sh
source "$(dirname "$0")/common.sh"

tree=$SYSTEM/tmp/initrd
rm -rf "$tree"
mkdir -p "$tree"/{dev,card,modules}
for file in /usr/bin/busybox $(inside "$SYSTEM" ldd /usr/bin/busybox | grep -o '/[^ ]*'); do
    inside "$SYSTEM" install -D "$file" "/tmp/initrd$file"
done
number=10
for module in $(inside "$SYSTEM" modprobe -S "$1" --all --show-depends virtio_blk crc32c_generic ext4 |
    awk '$1 == "insmod" && !/intel/ && !seen[$2]++ { print $2 }'); do
    xz -dc "$SYSTEM$module" >"$tree/modules/$number.ko"
    number=$((number + 1))
done
install /dev/stdin "$tree/init" <<'END'
#!/usr/bin/busybox sh
for module in /modules/*; do /usr/bin/busybox insmod "$module"; done
/usr/bin/busybox mount -t devtmpfs none /dev
/usr/bin/busybox mount -t ext4 -o ro /dev/vda /card
exec /usr/bin/busybox switch_root /card /sbin/init
END
inside "$SYSTEM" sh -c 'cd /tmp/initrd && find . | cpio --quiet -o -H newc' >"$VM_DIR/initrd"
rm -r "$tree"
