"""Asks a question, and prints each line of some files as it runs, and each event as it comes.

Usage: scripts/run tracer.py QUESTION FILE...
"""

import sys
import threading

from triloop import Agent

question, *files = sys.argv[1:]


def trace(frame, event, _argument):
    file = next((file for file in files if frame.f_code.co_filename.endswith(file)), None)
    if file and event == "line":
        print(f"{file}:{frame.f_lineno}")
    return trace if file else None


agent = Agent(emit=lambda event: print(event["event"]))
threading.settrace(trace)
sys.settrace(trace)
agent.ask(question)
