"""The Party page: the players' characters as the GM holds them."""
