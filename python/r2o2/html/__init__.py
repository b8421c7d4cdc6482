"""HTML for reports and notebooks. Text from an ontology is always escaped."""


def wrap_output(content: str) -> str:
    """The classes keep Jupyter's MathJax from typesetting a label with dollar signs."""
    return f'<div class="tex2jax_ignore mathjax_ignore" style="text-align:left">{content}</div>'
