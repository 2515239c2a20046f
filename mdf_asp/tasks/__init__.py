"""solve, exists, verify, evaluate and frontier, written once for every kind of model."""
