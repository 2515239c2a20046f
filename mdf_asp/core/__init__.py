"""Plain types that every layer shares: the problem, its strength, the answer and the errors."""
