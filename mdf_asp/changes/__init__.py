"""What may change, at what cost and under which constraints."""
