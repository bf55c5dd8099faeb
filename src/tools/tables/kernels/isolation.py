"""Runs trials in a child process, since kernels abort, hang, and write outside their tensors."""

import os
import pickle
import resource
import signal
from multiprocessing import Pipe

CPU_SECONDS_PER_TRIAL = 0.25
MOST_MEMORY = 400 << 20
DIED = "died"


def serve(work, connection):
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    while True:
        for trial in connection.recv():
            signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS_PER_TRIAL)
            connection.send(work(trial))


class Isolated:
    def __init__(self, work):
        self.work, self.child = work, None

    def start(self):
        self.connection, theirs = Pipe()
        self.child, self.is_fresh = os.fork(), True
        if self.child == 0:
            try:
                self.connection.close()
                serve(self.work, theirs)
            finally:
                os._exit(1)
        theirs.close()

    def stop(self):
        if self.child:
            os.kill(self.child, signal.SIGKILL)
            os.waitpid(self.child, 0)
            self.connection.close()
        self.child = None

    def map(self, trials):
        """An earlier trial may have damaged the heap, so a death counts only as the first trial of a child."""
        answers = []
        while len(answers) < len(trials):
            if not self.child:
                self.start()
            try:
                batch = trials[len(answers) :][:64]
                self.connection.send(batch)
                for _ in batch:
                    answers.append(self.connection.recv())
                    self.is_fresh = False
            except (EOFError, OSError, pickle.UnpicklingError):
                if self.is_fresh:
                    answers.append(DIED)
                self.stop()
        return answers
