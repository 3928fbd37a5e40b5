// An agent's trace: a card for each turn, and a filter.
const TURNS_OPEN = 3;

const failuresIn = (step) => step.events.filter(hasFailed);
const wentWrong = (turn) => turn.end?.stop !== "answer" || turn.steps.some((step) => failuresIn(step).length > 0);

function searchText({ start, link: number, steps, end }) {
  const said = data.links[number].messages.map(pooled).flatMap(({ content, tool_calls: calls }) => [
    spelled(content ?? ""),
    Array.isArray(calls) ? calls.map((call) => `${call?.function?.name} ${call?.function?.arguments}`) : [],
  ]);
  const errors = steps.flatMap(failuresIn).map((event) => event.error);
  return [start.user, start.role, start.conversation, end?.stop, said, errors].flat(Infinity).join("\n");
}

function turnTitle({ start, steps, end }, { number }, question) {
  const failures = Map.groupBy(steps.flatMap(failuresIn), (event) => event.event);
  const nouns = { tool: "failed call", denial: "denied call", reply: "failed request" };
  const who = [start.user, start.role].filter(Boolean).join(" as ");
  return [
    make("b", question ? spelled(question.content ?? "").slice(0, 120) : "No question"),
    make(
      "span.about",
      make("span.dim", `${joined(`Turn ${number + 1}`, who)} · `),
      make(end?.stop === "answer" ? "span.good" : "span.bad", end?.stop ?? "never finished"),
      [...failures].map(([kind, events]) => make("span.bad", ` · ${counted(events.length, nouns[kind] ?? "failure")}`)),
      end && make("span.dim", ` · ${joined(counted(end.steps, "step"), tokens(end.usage), `${end.ms} ms`)}`),
    ),
  ];
}

function turnCard(turn, onlyFailures) {
  const history = data.links[turn.link];
  const question = pooled(history.messages[0]);
  const isWanted = (number) => !onlyFailures || failuresIn(turn.steps[number]).length > 0 || number === turn.steps.length - 1;
  const content = () => [
    make("p.dim", joined(turn.start.at, `conversation ${turn.start.conversation}`)),
    turn.lacks && make("p.warn", `The trace lacks ${turn.lacks}, so the model saw more than is shown.`),
    question && messageCard(question),
    paged([...turn.steps.keys()].filter(isWanted), (number) => stepCard(turn.steps[number], number, history), "step"),
  ];
  return folded(turnTitle(turn, history, question), content, "details.card.turn");
}

function showTurns(list, status, words, only) {
  const isWanted = (turn) => (!only || wentWrong(turn)) && (!words || includes((turn.text ??= searchText(turn)), words));
  const turns = data.turns.filter(isWanted);
  const card = (turn) => withProps({ open: turns.slice(-TURNS_OPEN).includes(turn) }, turnCard(turn, only));
  list.replaceChildren(make("div", paged(turns, card, "turn")));
  status.textContent = turns.length ? `${turns.length} of ${counted(data.turns.length, "turn")}` : "No turn matches.";
}

const list = make("div");
const status = withProps({ role: "status" }, make("p.dim"));
const controls = make(
  "div.controls",
  searchBox("Filter", "q", "user, tool or words"),
  choiceBox("Show", "only", [["", "everything"], ["failures", "only failures"]]),
);
const older = data.total > data.turns.length && `The last ${data.turns.length} of ${data.total} turns. For more, use --last.`;
follow(["q", "only"], (words, only) => showTurns(list, status, words, only));
document.body.append(
  make("main", make("p.dim", joined(data.name, older)), data.warnings.map((text) => make("p.warn", text)), controls, status, list),
);
