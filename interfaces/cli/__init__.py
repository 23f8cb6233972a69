"""The `ringkas` command, a file per subcommand."""
