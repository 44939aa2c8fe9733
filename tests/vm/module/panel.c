/*
 * An SSD1306 on I2C, or the Waveshare HAT's SH1106 on SPI. "panel" holds what the glass shows: eight pages of 128 bytes.
 * Lighting up and going dark are logged, so that they can be timed while nothing else in the machine answers.
 */

#include <linux/module.h>
#include <linux/seq_file.h>

#include "pretend_pi.h"

#define PAGES 8
#define WIDTH 128
#define SH1106_WIDTH 132
#define STATUS_SSD1306 0x06
#define STATUS_DARK 0x40

static bool waveshare;
module_param(waveshare, bool, 0444);
MODULE_PARM_DESC(waveshare, "The panel is the Waveshare HAT's");

static u8 memory[PAGES][SH1106_WIDTH];
static bool is_lit;
static struct axis {
	u8 first, last, at;
} column = { .last = WIDTH - 1 }, page = { .last = PAGES - 1 };

bool panel_is_on_spi(void)
{
	return waveshare;
}

u8 panel_status(void)
{
	return STATUS_SSD1306 | (is_lit ? 0 : STATUS_DARK);
}

/* True when it starts again. */
static bool step(struct axis *axis)
{
	bool wraps = axis->at >= axis->last;

	axis->at = wraps ? axis->first : axis->at + 1;
	return wraps;
}

static void store(u8 byte)
{
	if (column.at < SH1106_WIDTH)
		memory[page.at][column.at] = byte;
	if (waveshare)
		column.at++;
	else if (step(&column))
		step(&page);
}

static unsigned int length_of(u8 command)
{
	switch (command) {
	case 0x21: case 0x22:
		return waveshare ? 1 : 3;
	case 0x20: case 0x8d:
		return waveshare ? 1 : 2;
	case 0x81: case 0xa8: case 0xad: case 0xd3: case 0xd5: case 0xd9: case 0xda: case 0xdb:
		return 2;
	default:
		return 1;
	}
}

static void obey(const u8 *command)
{
	u8 code = command[0];

	if ((code == 0xae && is_lit) || (code == 0xaf && !is_lit)) {
		is_lit = !is_lit;
		/* A quiet console shows nothing below this level. */
		pr_err("pretend-pi: panel %s\n", is_lit ? "lit" : "dark");
	} else if (waveshare) {
		if (code < 0x10)
			column.at = (column.at & 0xf0) | code;
		else if (code < 0x20)
			column.at = (column.at & 0x0f) | (code & 0x0f) << 4;
		else if (code >= 0xb0 && code < 0xb0 + PAGES)
			page.at = code - 0xb0;
	} else if (code == 0x21) {
		column = (struct axis){ command[1] % WIDTH, command[2] % WIDTH, command[1] % WIDTH };
	} else if (code == 0x22) {
		page = (struct axis){ command[1] % PAGES, command[2] % PAGES, command[1] % PAGES };
	}
}

void panel_receive(bool is_data, const u8 *bytes, unsigned int count)
{
	/* A command's arguments may come in the next transfer. */
	static u8 command[3], length;

	for (const u8 *byte = bytes; byte < bytes + count; byte++) {
		if (is_data) {
			store(*byte);
			continue;
		}
		command[length++] = *byte;
		if (length == length_of(command[0])) {
			obey(command);
			length = 0;
		}
	}
}

static int show_glass(struct seq_file *file, void *unused)
{
	static const u8 dark[WIDTH];
	unsigned int margin = waveshare ? (SH1106_WIDTH - WIDTH) / 2 : 0;

	for (int row = 0; row < PAGES; row++)
		seq_write(file, is_lit ? memory[row] + margin : dark, WIDTH);
	return 0;
}

void panel_add(struct proc_dir_entry *folder)
{
	proc_create_single("panel", 0444, folder, show_glass);
}
