"""Changing attacks: one patch for all the frameworks, while the input set stays as it is."""
