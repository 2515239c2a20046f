"""Changing a row: each feature may move to another of its values."""
