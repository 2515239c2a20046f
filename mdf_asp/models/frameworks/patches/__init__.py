"""Encoders for frameworks whose attacks change."""
