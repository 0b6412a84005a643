"""View models and templates that the page, paper and the terminal share. Views hold no rule and no state."""
