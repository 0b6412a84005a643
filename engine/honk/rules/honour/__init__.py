"""The Ayslish honour and corruption rule."""
