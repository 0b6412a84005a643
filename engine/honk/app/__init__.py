"""The in-page tools. The page sends one action at a time, and gets back HTML and what to store."""

from honk.views.render import TEMPLATE_ROOTS

TEMPLATE_ROOTS.extend(f"{__path__[0]}/{name}" for name in ("tools", "components"))
