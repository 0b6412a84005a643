"""The in-page tools. The page sends one action at a time, and gets back HTML and what to store."""
