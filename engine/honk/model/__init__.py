"""What users write down: characters, packs and encounters. Frozen data, with no rules."""
