"""The `ringkas` command with child processes spawned, as they are on macOS."""

if __name__ == "__main__":
    import billiard

    from interfaces.cli.main import main

    billiard.set_start_method("spawn")
    main()
