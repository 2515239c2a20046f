"""Generating problems, running solvers on them, and reporting."""
