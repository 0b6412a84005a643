site_name: [= quoted_title =]
site_url: !ENV [SITE_URL, null]
theme: material
plugins:
  - search
  - honk:
      # Set this to false to leave out the example classes, such as the Fighter and the Witch.
      examples: true
