"""Finding and counting analysed articles."""
