"""The main module of a `ChildProcess`. Arguments: a socket descriptor, a temporary directory."""

import os
import shutil
import signal
import sys
from contextlib import suppress
from multiprocessing.connection import Connection

from r2o2 import jvm


def serve_calls(connection: Connection) -> None:
    with suppress(EOFError, OSError), connection:
        while True:
            function = connection.recv()
            try:
                with jvm.translate_java_errors():
                    reply: tuple[object, Exception | None] = (function(), None)
            except Exception as error:
                reply = (None, error)
            connection.send(reply)


def main(descriptor: int, temporary_directory: str) -> None:
    os.set_inheritable(descriptor, False)
    jvm.start_thread(lambda: serve_calls(Connection(descriptor)))
    # Nothing is ever written here: the pipe ends when the parent does, even if it is killed.
    sys.stdin.buffer.read()
    shutil.rmtree(temporary_directory, ignore_errors=True)
    os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
