"""How the pipeline is doing: the report, its problems in plain words, the metrics, and live checks."""
