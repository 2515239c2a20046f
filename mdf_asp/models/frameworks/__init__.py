"""Argumentation frameworks as models: queries, checks and encoders."""
