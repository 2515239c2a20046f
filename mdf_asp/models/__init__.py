"""One module or package per kind of model. Nothing outside asks which kind it has."""
