"""Settings: a TOML file, then `RINGKAS_*` variables. A module for each part of the file."""
