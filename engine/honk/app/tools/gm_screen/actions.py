"""The GM screen has a page and no actions."""

from honk.app.registry import ToolSpec
from honk.app.tools.gm_screen.view import render_page

SPEC = ToolSpec(actions={}, pages={"gm-screen": render_page})
