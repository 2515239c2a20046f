"""Finding the closest change and proving that it is, for every kind of model."""
