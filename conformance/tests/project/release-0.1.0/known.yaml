# Known failures for loopcheck: a scenario, and the rules that it breaks.
retry/server-error: [R1]
