"""What talents do in play."""
