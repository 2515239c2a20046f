"""clingo, the facts that it is given, and the search around it."""
