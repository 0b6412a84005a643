version: 2
updates:
  - package-ecosystem: pip
    directory: /
    schedule:
      interval: weekly
    ignore:
      # MkDocs 2 runs no plugins.
      - dependency-name: mkdocs
        versions: [">=2"]

  - package-ecosystem: npm
    directory: /
    schedule:
      interval: weekly
    ignore:
      # Pyodide 314.1 drops the fallback that iOS before 18.6 needs.
      - dependency-name: pyodide
        versions: [">=314.1.0"]

  - package-ecosystem: github-actions
    directories:
      - /
      - /site_plugins/skeleton/dot-github/workflows
    schedule:
      interval: weekly
