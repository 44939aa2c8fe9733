"""The machine round the box: its settings, systemd, its own Wi-Fi, and checking its wiring."""
