"""Incomplete frameworks, each standing for all its completions."""
