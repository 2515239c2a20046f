"""Questions are answered in a worker process, because grounding can be neither interrupted nor
freed in any other way."""
