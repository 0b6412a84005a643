"""The rulebook: every price, cap, gate and list, with packs laid over it. The data is in `data/`."""
