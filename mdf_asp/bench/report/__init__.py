"""From runs to verdicts, tables and plots."""
