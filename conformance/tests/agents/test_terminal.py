"""A person at a terminal: the chat's editing, pastes, Ctrl-C and approvals."""

import json
import os
import pty
import signal
import termios
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from threading import Thread

from machine import HANG, running, until
from support import ANSWER, CALL

UP, LEFT, ERASE, CTRL_A, CTRL_D = "\x1b[A", "\x1b[D", "\x7f", "\x01", "\x04"
PROMPT = 'Run get_current_weather {"city":"Paris"}? [y/N]'


@dataclass
class Terminal:
    ours: int
    process: object
    shown: bytes = b""
    seen: int = 0

    def watch(self):
        with suppress(OSError):
            while piece := os.read(self.ours, 65536):
                self.shown += piece

    def wait_for(self, text):
        until(lambda: text.encode() in self.shown[self.seen :])
        self.seen = self.shown.index(text.encode(), self.seen) + len(text)

    def type(self, keys):
        os.write(self.ours, keys.encode())

    def ask(self, keys):
        self.wait_for("> ")
        self.type(keys + "\r")
        self.wait_for("umbrella.")

    def interrupt(self):
        """As the terminal does on Ctrl-C, to all of the agent's own process group."""
        os.killpg(self.process.pid, signal.SIGINT)


@contextmanager
def on_terminal(agent, *words):
    ours, theirs = pty.openpty()
    mode, streams = termios.tcgetattr(theirs), dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with running(agent, *words, env={"TERM": "xterm", "LC_ALL": "C.UTF-8"}, **streams) as process:
        terminal = Terminal(ours, process)
        (watcher := Thread(target=terminal.watch, daemon=True)).start()
        yield terminal
    assert termios.tcgetattr(theirs) == mode
    os.close(theirs)
    watcher.join()
    os.close(ours)


def test_a_chat_has_editing_history_and_pastes(agent, loopcheck_mock):
    long = "word " * 1200 + "end"
    typed = {
        f"an北京x{ERASE}{LEFT}{LEFT} {CTRL_A}R": "Ran 北京",
        f"{UP}?": "Ran 北京?",
        "\x1b[200~one\rtwo\x1b[201~ three": "one\ntwo three",
        "unmarked\rpaste": "unmarked\npaste",
        long: long,
    }
    loopcheck_mock.script(ANSWER | {"times": len(typed)})
    with on_terminal(agent) as terminal:
        for keys in typed:
            terminal.ask(keys)
        terminal.wait_for("> ")
        terminal.type(CTRL_D)
        assert terminal.process.wait(10) == 0
    assert [body["messages"][-1]["content"] for body in loopcheck_mock.requests] == [
        *typed.values()
    ]


def test_ctrl_c_ends_a_turn_an_approval_or_a_line_but_not_the_chat(agent, loopcheck_mock):
    loopcheck_mock.script(HANG, CALL, ANSWER)
    with on_terminal(agent, *agent.config(needs_approval=["get_current_weather"])) as terminal:
        terminal.wait_for("> ")
        terminal.type("one\r")
        until(lambda: loopcheck_mock.requests)
        terminal.interrupt()
        terminal.wait_for("cancelled")
        terminal.wait_for("> ")
        terminal.type("two\r")
        terminal.wait_for(PROMPT)
        terminal.interrupt()
        terminal.wait_for("cancelled")
        terminal.wait_for("> ")
        terminal.type("never mind")
        terminal.wait_for("never mind")
        terminal.interrupt()
        terminal.wait_for("\n")
        terminal.ask("yes")
        terminal.wait_for("> ")
        terminal.process.terminate()
        assert terminal.process.wait(10) == 1
    messages = loopcheck_mock.requests[-1]["messages"]
    assert [each["content"] for each in messages if each["role"] == "user"] == ["one", "two", "yes"]
    assert ["cancelled" in each["content"] for each in messages if each["role"] == "tool"] == [True]


def test_only_a_yes_typed_after_the_prompt_approves(agent, loopcheck_mock):
    config = agent.config(needs_approval=["get_current_weather"])
    loopcheck_mock.script(CALL, CALL, CALL, ANSWER, CALL, ANSWER)
    with on_terminal(agent, *config, "Rain?") as terminal:
        terminal.type("yes\ry")
        for answer in ("\r", "y\ryes\r", "\r"):
            terminal.wait_for(PROMPT)
            terminal.type(answer)
        assert terminal.process.wait(10) == 0
    agent(*config, "Rain?", stdin=b"y\n")
    results = [loopcheck_mock.requests[n]["messages"][-1]["content"] for n in (1, 2, 3, 5)]
    assert ["error" not in json.loads(each) for each in results] == [False, True, False, False]
