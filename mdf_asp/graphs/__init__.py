"""Attack graphs and their semantics."""
