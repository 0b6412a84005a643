"""The Campaign page, the switch between campaigns, and moving a character from one to another."""
