/* Says that this is a Raspberry Pi, and adds the other parts. Their controls are in /proc/pretend-pi. */

#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/seq_file.h>

#include "pretend_pi.h"

static int show_model(struct seq_file *file, void *unused)
{
	static const char model[] = "Raspberry Pi Zero 2 W Rev 1.0";

	return seq_write(file, model, sizeof(model));
}

/* gpiozero knows the header by this number. */
static int show_revision(struct seq_file *file, void *unused)
{
	__be32 revision = cpu_to_be32(0x902120);

	return seq_write(file, &revision, sizeof(revision));
}

static int __init board_add(void)
{
	struct platform_device *board = platform_device_register_simple("pretend-pi", PLATFORM_DEVID_NONE, NULL, 0);
	struct proc_dir_entry *tree, *controls;

	if (IS_ERR(board))
		return PTR_ERR(board);
	tree = proc_mkdir("device-tree", NULL);
	proc_create_single("model", 0444, tree, show_model);
	proc_create_single("linux,revision", 0444, proc_mkdir("system", tree), show_revision);

	controls = proc_mkdir("pretend-pi", NULL);
	panel_add(controls);
	buses_add(&board->dev, controls);
	return pins_add(&board->dev, controls);
}

module_init(board_add);
/* Without this tag the kernel withholds its GPIO and SPI functions. */
MODULE_LICENSE("GPL");
MODULE_DESCRIPTION("The pins, buses and panel of a pretend Raspberry Pi");
