"""A trace's turns as data for its page, which holds each message once."""

from loopcheck.basics import Object
from loopcheck.judge.traces import Link, Step, TracedTurn
from loopcheck.reports.sizes import Pool, clipped

ON_EVERY_LINE = ("at", "conversation", "user", "role")


def document(turns: list[TracedTurn]) -> Object:
    """Messages and the fields of requests are numbers in `pool`, and links in `links`."""
    pool, links = Pool(), _links(turns)
    shown = [
        {
            "start": {key: turn.start[key] for key in ON_EVERY_LINE},
            "link": links[turn.link],
            "lacks": turn.lacks,
            "steps": [_step(step, pool) for step in turn.steps],
            "end": turn.end,
        }
        for turn in turns
    ]
    chain = [
        {
            "number": link.number,
            "messages": list(map(pool.number, link.messages)),
            "before": links[link.before] if link.before else None,
        }
        for link in links
    ]
    return {"turns": shown, "links": chain, "pool": list(map(clipped, pool.values))}


def _links(turns: list[TracedTurn]) -> dict[Link, int]:
    numbers: dict[Link, int] = {}
    for turn in turns:
        link: Link | None = turn.link
        while link and link not in numbers:
            numbers[link], link = len(numbers), link.before
    return numbers


def _step(step: Step, pool: Pool) -> Object:
    return {
        "purpose": step.purpose,
        "frame": list(map(pool.number, step.body.get("messages", []))),
        "rest": pool.number({key: part for key, part in step.body.items() if key != "messages"}),
        "window": step.window,
        "length": step.length,
        "events": [
            {
                key: pool.number(value) if key == "message" else clipped(value)
                for key, value in event.items()
                if key not in ON_EVERY_LINE
            }
            for event in step.events
        ],
    }
