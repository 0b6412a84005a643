"""An honour log as the honour pages show and edit it."""
