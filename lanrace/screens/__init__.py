"""What a screen is given and may ask for, as plain data. It reads no clock, disk or socket."""
