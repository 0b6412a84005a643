"""Links and files going out."""
