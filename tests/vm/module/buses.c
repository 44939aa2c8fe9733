/* I2C 1 and SPI 0, which lead to the panel. As on a Pi, each is missing until switched on: write to "i2c_arm" or "spi". */

#include <linux/i2c.h>
#include <linux/module.h>
#include <linux/spi/spi.h>

#include "pretend_pi.h"

#define PANEL_ADDRESS 0x3c
#define CONTROL_BYTE_DATA 0x40
#define DC_PIN 24

static struct device *parent;

static int i2c_messages(struct i2c_adapter *adapter, struct i2c_msg *messages, int count)
{
	for (struct i2c_msg *message = messages; message < messages + count; message++) {
		if (message->addr != PANEL_ADDRESS || panel_is_on_spi())
			return -EREMOTEIO;
		if (message->flags & I2C_M_RD)
			memset(message->buf, panel_status(), message->len);
		else if (message->len)
			panel_receive(message->buf[0] & CONTROL_BYTE_DATA, message->buf + 1, message->len - 1);
	}
	return count;
}

static u32 i2c_abilities(struct i2c_adapter *adapter)
{
	return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL;
}

static const struct i2c_algorithm algorithm = { .master_xfer = i2c_messages, .functionality = i2c_abilities };
static struct i2c_adapter i2c = { .owner = THIS_MODULE, .name = "pretend-pi", .nr = 1, .algo = &algorithm };

static ssize_t switch_i2c_on(struct file *file, const char __user *text, size_t length, loff_t *position)
{
	if (i2c.dev.parent)
		return length;
	i2c.dev.parent = parent;
	return i2c_add_numbered_adapter(&i2c) ?: length;
}

static int spi_transfer(struct spi_controller *controller, struct spi_device *device, struct spi_transfer *transfer)
{
	if (transfer->tx_buf && panel_is_on_spi())
		panel_receive(pin_is_high(DC_PIN), transfer->tx_buf, transfer->len);
	return 0;
}

static ssize_t switch_spi_on(struct file *file, const char __user *text, size_t length, loff_t *position)
{
	/* One of the names that the spidev driver answers to. */
	struct spi_board_info device = { .modalias = "dh2228fv", .max_speed_hz = 125000000 };
	static struct spi_controller *spi;

	if (spi)
		return length;
	spi = spi_alloc_host(parent, 0);
	if (!spi)
		return -ENOMEM;
	spi->bus_num = 0;
	spi->num_chipselect = 1;
	spi->mode_bits = SPI_CPOL | SPI_CPHA | SPI_CS_HIGH;
	spi->transfer_one = spi_transfer;
	return spi_register_controller(spi) || !spi_new_device(spi, &device) ? -EIO : length;
}

static const struct proc_ops i2c_file = { .proc_write = switch_i2c_on }, spi_file = { .proc_write = switch_spi_on };

void buses_add(struct device *board, struct proc_dir_entry *folder)
{
	parent = board;
	proc_create("i2c_arm", 0200, folder, &i2c_file);
	proc_create("spi", 0200, folder, &spi_file);
}
