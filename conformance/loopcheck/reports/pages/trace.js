
// An agent's trace: at each step what the model saw, what it asked for, and what came back.
const tokens = (usage) => (usage.prompt_tokens ?? 0) + (usage.completion_tokens ?? 0);

function eventLine(event) {
  switch (event.event) {
    case "message":
      return messageCard(event.message);
    case "retry":
      return make("p.dim", `Tried again after ${event.wait_ms} ms${event.without_reasoning ? ", without reasoning" : ""}.`);
    case "reply":
      if (event.error) return make("p.bad", `Failed after ${event.ms} ms: ${event.error}`);
      return make("p.dim", event.cached ? "From the cache." : `Replied in ${event.ms} ms, for ${tokens(event.usage)} tokens.`);
    case "denial":
      return make("p.bad", `${event.name} was denied: ${event.error}`);
    default:
      return make(event.error ? "p.bad" : "p.dim", `${event.name} ${event.error ? "failed" : "ran"} in ${event.ms} ms. ${event.cause ?? ""}`);
  }
}

function stepCard(step, number) {
  const cards = step.saw.map((index) => data.messages[index]);
  const trimmed = step.left_out ? `, with ${step.left_out} left out` : "";
  const title = { step: "", summary: ": for a summary", recall: ": for embeddings" }[step.purpose];
  return make(
    "div.step",
    make("h4", `Request ${number + 1}${title}`),
    cards.length > 0 && folded(`The model saw ${cards.length} messages${trimmed}`, () => cards.map(messageCard)),
    folded("The rest of the request", () => make("pre", spelled(step.rest))),
    step.events.map(eventLine),
  );
}

function turnCard({ start, question, steps, end }) {
  const who = [start.user, start.role].filter(Boolean).join(" as ");
  const ending = end ? `${end.stop}, ${end.steps} steps, ${tokens(end.usage)} tokens, ${end.ms} ms` : "never finished";
  const title = [String(question?.content ?? "").slice(0, 120), make(end?.stop === "answer" ? "span.dim" : "span.bad", ` · ${ending}`)];
  const about = make("p.dim", [start.at, who, `turn ${start.turn + 1} of ${start.conversation}`].filter(Boolean).join(" · "));
  return folded(title, () => [about, question && messageCard(question), steps.map(stepCard)], "details.turn");
}

const cards = data.turns.map(turnCard);
document.body.append(make("p.dim", `${data.name}: ${cards.length} of ${data.total} turns`), ...cards);
for (const card of cards.slice(-3)) card.open = true;
