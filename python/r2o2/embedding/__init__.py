"""Geometric embeddings of an ontology's EL++ part, and the superclasses that they suggest.

The entry points are `report.embed` and `suggesting.Suggester`. They need the `embed` extra; this
module and `settings` do not.
"""

from collections.abc import Callable

Progress = Callable[[str], None]
"""Called frequently with a description of the current stage; may raise to cancel the work."""
