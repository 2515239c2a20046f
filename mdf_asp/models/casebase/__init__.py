"""AA-CBR-P: stakeholders whose priorities build different frameworks from the same cases."""
