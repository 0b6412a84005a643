"""The pages of a character and of the GM, and the tabs between them."""

from honk.views.controls import MenuItem

CHARACTER_PAGES = ("build", "play", "honour")
GM_PAGES = (("party", "Party"), ("encounters", "Encounters"), ("house-rules", "Homebrew"), ("gm-screen", "Screen"))


def list_gm_sections(page: str) -> list[MenuItem]:
    """Return the tabs between the GM's pages, for `PageView.sections`."""
    current = "house-rules" if page == "designer" else page
    return [MenuItem(label, href=f"{address}/", is_current=address == current) for address, label in GM_PAGES]
