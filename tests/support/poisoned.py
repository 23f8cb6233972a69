"""The `ringkas` command, in which analysing one particular article kills the process outright."""

import os
import signal

POISON = "Berita yang mematikan proses"

if __name__ == "__main__":
    from interfaces.cli.main import main
    from storage.results import saving

    analyse = saving.analyse

    def analyse_or_die(batch, *arguments):
        if any(article.title == POISON for article in batch):
            os.kill(os.getpid(), signal.SIGKILL)
        return analyse(batch, *arguments)

    saving.analyse = analyse_or_die
    main()
