"""Exact odds, from icepool and the same rule functions that judge real rolls."""
