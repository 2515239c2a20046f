"""From instances to problems on which it matters that there are several models."""
