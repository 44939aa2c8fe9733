# The pretend Pi's two disks, in VM_DIR. The project's `make vm` calls this.

.DELETE_ON_ERROR:
.PHONY: stick

# Made anew each time, from COMMIT.
stick: $(VM_DIR)/card.img
	disks/stick.sh

$(VM_DIR)/card.img: disks/card.sh disks/initrd.sh pauses.c $(wildcard module/*) $(shell find guest -type f) $(VM_DIR)/workshop.stamp
	disks/card.sh

$(VM_DIR)/workshop.stamp: disks/workshop.sh $(VM_DIR)/system.stamp
	disks/workshop.sh
	touch $@

$(VM_DIR)/system.stamp: disks/system.sh
	disks/system.sh
	touch $@
