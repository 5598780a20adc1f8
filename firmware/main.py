# pocketgames: starts the games. Compiled at every power-on, so it stays small.
import os


def finish_deploy(journal: str = "/.pocketgames-deploy/journal-1") -> None:
    try:
        with open(journal) as file:
            steps = file.read().split("\n")
    except OSError:
        return
    for step in steps:
        words = step.split("\t")
        try:
            getattr(os, words[0])(*words[1:])
        except OSError as error:
            if error.errno not in (2, 17, 39):  # done before the cut: gone, there, refilled
                raise
    os.remove(journal)


if __name__ == "__main__":
    finish_deploy()
    del finish_deploy
    os.chdir("/pocketgames")  # not sys.path: MicroPython keeps every module's path for good
    try:
        from firmware import start

        start.run()
    finally:
        os.chdir("/")
