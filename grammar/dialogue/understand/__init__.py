"""What a line does, and to which module: its readings, and the choice among them."""
