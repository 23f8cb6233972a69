"""The queries of media reports."""
