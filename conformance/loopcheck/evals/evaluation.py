"""Runs a question set through one agent, against the user's real model."""

import asyncio
from dataclasses import dataclass, field
from tempfile import TemporaryDirectory

from loopcheck.basics import CannotRun, Object
from loopcheck.drivers import agents, runner
from loopcheck.evals import grading
from loopcheck.mock import proxy


@dataclass
class Attempt:
    """One run of one question, with all its turns."""

    shortfalls: list[str] = field(default_factory=list)
    results: list[Object] = field(default_factory=list)


@dataclass(frozen=True)
class Score:
    name: str
    attempts: list[Attempt]

    @property
    def passed(self) -> int:
        return sum(not attempt.shortfalls for attempt in self.attempts)

    def figures(self) -> Object:
        """Steps and tokens are means for one attempt."""
        results, runs = (
            [r for attempt in self.attempts for r in attempt.results],
            len(self.attempts),
        )
        return {
            "pass_rate": self.passed / runs,
            "steps": sum(result["steps"] for result in results) / runs,
            "tokens": sum(sum(result["usage"].values()) for result in results) / runs,
        }


async def evaluate(
    questions: Object, settings: Object, language: str, repeats: int | None, at_once: int
) -> list[Score]:
    await agents.build(language)
    slots = asyncio.Semaphore(at_once)
    words = questions.get("refusal_words", grading.REFUSAL_WORDS)
    async with (
        proxy.upstream(settings) as upstream,
        runner.bench({language: agents.launcher(language)}) as bench,
    ):
        with bench.mock.mount(proxy.Recorder(upstream).handle) as url:
            # With a cache, a repeat would only be the first attempt again.
            config = settings | {"base_url": f"{url}/v1", "cache_s": None}

            async def attempt(question: Object) -> Attempt:
                async with slots:
                    return await _attempt(question, config, bench.agents[0], words)

            async def score(question: Object) -> Score:
                times = repeats or int((questions | question).get("repeats", 1))
                return Score(
                    question["name"],
                    await asyncio.gather(*(attempt(question) for _ in range(times))),
                )

            scores = await asyncio.gather(*map(score, questions["questions"]))
    errors = [result["error"] for each in scores for run in each.attempts for result in run.results]
    if all(errors):
        cause = errors[0]["message"].replace(f"{url}/v1", upstream.base_url)
        raise CannotRun(f"No question got a reply. {cause}")
    return scores


async def _attempt(
    question: Object, config: Object, agent: agents.Warm, words: list[str]
) -> Attempt:
    """Each has a conversation and facts of its own, so the user's files are not touched."""
    attempt, turns = Attempt(), question.get("turns", [question])
    with TemporaryDirectory() as folder:
        own = config | {"facts_file": f"{folder}/facts.jsonl"}
        job = {
            "config": own,
            "conversation": f"{folder}/conversation.jsonl",
            "role": question.get("role"),
        }
        for number, turn in enumerate(turns, start=1):
            attempt.results.append(result := await agent.run(job | {"question": turn["ask"]}, None))
            place = f"turn {number}: " if len(turns) > 1 else ""
            attempt.shortfalls += [place + each for each in grading.shortfalls(turn, result, words)]
    return attempt
