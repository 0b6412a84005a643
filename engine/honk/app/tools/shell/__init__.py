"""Actions that any page has: arriving, switching character, and conflicts between tabs."""
