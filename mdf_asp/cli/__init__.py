"""The command line. It parses, calls a session or the bench, and prints."""
