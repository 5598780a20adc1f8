"""What only some handhelds show: the margins of a wide panel, and a battery."""
