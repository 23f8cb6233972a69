"""The `ringkas` command, in which analysing one particular article kills the process outright."""

import os
import signal

POISON = "Berita yang mematikan proses"

if __name__ == "__main__":
    import ringkas.analysis
    from interfaces.cli.main import main

    analyze = ringkas.analysis.analyze

    def analyze_or_die(text, title=None, **options):
        if title == POISON:
            os.kill(os.getpid(), signal.SIGKILL)
        return analyze(text, title, **options)

    ringkas.analysis.analyze = analyze_or_die
    main()
