"""The judging of anybody's command: MUST and SHOULD rules, and none of our conventions.

Start at `verdict`. It puts a `trial` to each check below, and keeps the `causes` of what they find.

    steps        each request, against the reply before it, and the tools on `offer` in it
    continuity   each request, against the whole `conversation` so far
    execution    the runs of the hosted tool, and where their `results` went
    bounds       whether it ever stops
    ending       whether each turn came to its end, and by `output`, what the command then said
    wishes       what a user's own scenario expects

`blind_spots` says what none of them could see.
"""
