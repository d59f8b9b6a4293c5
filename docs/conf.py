"""How Sphinx builds the site: `make docs`."""

import sys
from pathlib import Path

from pygments.lexers.special import TextLexer
from sphinx.application import Sphinx

sys.path.append(str(Path(__file__).with_name("_sphinx")))

project = html_title = "blockgames"
extensions = ["myst_parser", "sphinx.ext.autosummary", "sphinx.ext.napoleon", "as_written"]
templates_path = ["_sphinx"]
myst_heading_anchors = 3
smartquotes = False  # They would make a dash of the two hyphens in an option.

html_theme = "furo"
html_show_copyright = html_copy_source = False

default_role = "code"
add_module_names = False
toc_object_entries_show_parents = "hide"
python_maximum_signature_line_length = 100
python_use_unqualified_type_names = True
autodoc_inherit_docstrings = False
autodoc_default_options = {
    "members": True,
    # What a class has from these bases is not repeated under it.
    "inherited-members": "BaseException,dict,list,tuple,Mapping,Sequence,"
    "Game,Savable,Enumerable,Exportable,Prunable,Vast,PokerRules",
}


def setup(app: Sphinx) -> None:
    app.add_lexer("bids", TextLexer)
