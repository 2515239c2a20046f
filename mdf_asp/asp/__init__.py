"""clingo and the programs that it is given. Nothing here knows a kind of model."""
