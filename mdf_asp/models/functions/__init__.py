"""Any function with finitely many outputs, as a table or a program. The two mix freely."""
