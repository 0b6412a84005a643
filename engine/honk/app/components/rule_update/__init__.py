"""The offer to bring the rules that a character embeds in line with those in use, or back to the standard ones."""
