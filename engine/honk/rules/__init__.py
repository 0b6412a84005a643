"""The rules: pure functions from choices and dice to a sheet and its problems."""
