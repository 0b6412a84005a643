site_name: HoNK
site_description: Rules, a character builder and a play sheet for HoNK, with the Ayslish honour and corruption rule.
site_url: !ENV [SITE_URL, null]
theme: material
# The honk plugin sets up the theme, the navigation and every generated page.
plugins:
  - search
  - honk
