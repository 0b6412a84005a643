"""The tools. Each is a directory that is imported on its first use, and imports no other."""
