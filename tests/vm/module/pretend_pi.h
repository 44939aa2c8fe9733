/* The parts of a Pi that the box uses. Debian's kernel has no gpio-sim, and its i2c-stub refuses raw messages. */

#include <linux/device.h>
#include <linux/proc_fs.h>

int pins_add(struct device *board, struct proc_dir_entry *folder);
bool pin_is_high(unsigned int pin);

void buses_add(struct device *board, struct proc_dir_entry *folder);

void panel_add(struct proc_dir_entry *folder);
bool panel_is_on_spi(void);
u8 panel_status(void);
void panel_receive(bool is_data, const u8 *bytes, unsigned int count);
