"""The benchmark: `make bench`. Every figure is a median, and every ratio comes from one run."""
