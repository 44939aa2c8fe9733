/* The header's GPIO chip. Writing a pin's number to "press" grounds it, and to "release" lets it go high. */

#include <linux/gpio/consumer.h>
#include <linux/gpio/driver.h>
#include <linux/gpio/machine.h>
#include <linux/irq.h>
#include <linux/module.h>

#include "pretend_pi.h"

#define PINS 54
#define ONE_WIRE_PIN 4

static bool one_wire;
module_param(one_wire, bool, 0444);
MODULE_PARM_DESC(one_wire, "Hold GPIO 4, as the 1-Wire driver does");

static struct pin {
	bool is_low, is_output, interrupts;
	unsigned int edges;
} pins[PINS];

bool pin_is_high(unsigned int pin)
{
	return !pins[pin].is_low;
}

static int get_level(struct gpio_chip *chip, unsigned int pin)
{
	return pin_is_high(pin);
}

static void set_level(struct gpio_chip *chip, unsigned int pin, int level)
{
	pins[pin].is_low = !level;
}

static int get_direction(struct gpio_chip *chip, unsigned int pin)
{
	return pins[pin].is_output ? GPIO_LINE_DIRECTION_OUT : GPIO_LINE_DIRECTION_IN;
}

static int make_input(struct gpio_chip *chip, unsigned int pin)
{
	if (pins[pin].is_output)
		pins[pin].is_low = pins[pin].is_output = false;
	return 0;
}

static int make_output(struct gpio_chip *chip, unsigned int pin, int level)
{
	pins[pin].is_output = true;
	set_level(chip, pin, level);
	return 0;
}

static void mask(struct irq_data *irq)
{
	pins[irqd_to_hwirq(irq)].interrupts = false;
}

static void unmask(struct irq_data *irq)
{
	pins[irqd_to_hwirq(irq)].interrupts = true;
}

static int set_edges(struct irq_data *irq, unsigned int edges)
{
	pins[irqd_to_hwirq(irq)].edges = edges;
	return 0;
}

static const struct irq_chip interrupts = {
	.name = "pretend-pi",
	.irq_mask = mask,
	.irq_unmask = unmask,
	.irq_set_type = set_edges,
	.flags = IRQCHIP_IMMUTABLE,
	GPIOCHIP_IRQ_RESOURCE_HELPERS,
};

static struct gpio_chip header = {
	.label = "pinctrl-bcm2835",
	.base = -1,
	.ngpio = PINS,
	.get = get_level,
	.set = set_level,
	.get_direction = get_direction,
	.direction_input = make_input,
	.direction_output = make_output,
};

static ssize_t move_button(const char __user *text, size_t length, bool is_low)
{
	unsigned int number, edge = is_low ? IRQ_TYPE_EDGE_FALLING : IRQ_TYPE_EDGE_RISING;
	struct pin *pin;

	if (kstrtouint_from_user(text, length, 10, &number) || number >= PINS)
		return -EINVAL;
	pin = &pins[number];
	if (pin->is_low != is_low) {
		pin->is_low = is_low;
		if (pin->interrupts && pin->edges & edge)
			generic_handle_domain_irq_safe(header.irq.domain, number);
	}
	return length;
}

static ssize_t press(struct file *file, const char __user *text, size_t length, loff_t *position)
{
	return move_button(text, length, true);
}

static ssize_t release(struct file *file, const char __user *text, size_t length, loff_t *position)
{
	return move_button(text, length, false);
}

static const struct proc_ops press_file = { .proc_write = press }, release_file = { .proc_write = release };

int pins_add(struct device *board, struct proc_dir_entry *folder)
{
	int error;

	header.parent = board;
	header.irq.handler = handle_simple_irq;
	gpio_irq_chip_set_chip(&header.irq, &interrupts);
	error = gpiochip_add_data(&header, NULL);
	if (error)
		return error;
	if (one_wire)
		gpiochip_request_own_desc(&header, ONE_WIRE_PIN, "onewire@0", GPIO_LOOKUP_FLAGS_DEFAULT, GPIOD_IN);
	proc_create("press", 0200, folder, &press_file);
	proc_create("release", 0200, folder, &release_file);
	return 0;
}
