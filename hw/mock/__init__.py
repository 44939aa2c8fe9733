"""Stand-ins for the wires. The drivers above them are the ones that run on a Pi."""
