"""Templates: plans of a usual kind, with blanks to fill. None needs a model.

The names listed here are the public surface.
"""

from planproof.workflow.templates.blanks import Blank, BlankError
from planproof.workflow.templates.files import Template, list_templates, template
from planproof.workflow.templates.filling import Filled, FilledRule, fill_template
from planproof.workflow.templates.starting import start_filled

__all__ = [
    "Blank",
    "BlankError",
    "Filled",
    "FilledRule",
    "Template",
    "fill_template",
    "list_templates",
    "start_filled",
    "template",
]
