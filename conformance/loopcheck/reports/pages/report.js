
// The matrix of scenarios by agents, and behind each cell the conversations side by side.
const agents = Object.keys(data.agents);
const byScenario = Map.groupBy(data.cases, (each) => each.scenario);
const dialog = make("dialog");

const sorted = (_key, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
const same = (one, other) => JSON.stringify(one, sorted) === JSON.stringify(other, sorted);
const messagesOf = (holder) => (Array.isArray(holder?.messages) ? holder.messages : []);

function flagged(card, kind, text) {
  card.classList.add(kind);
  card.prepend(make("span.flag", text));
  return card;
}

// Those of a request, or of the result if `request` is null, that are new or at fault.
function messages(shown, peers, request, earlier) {
  const of = (each) => messagesOf(request === null ? each.results.at(-1) : each.exchanges[request]?.request);
  return of(shown).map((message, index) => {
    const faults = shown.findings.filter((each) => each.request === request && each.message === index);
    if (faults.length) return flagged(messageCard(message), "at-fault", faults.map((each) => each.rule).join(" "));
    if (earlier.some((other) => same(message, other))) return null;
    const isAlone = peers.length && !peers.some((peer) => same(message, of(peer)[index]));
    return isAlone ? flagged(messageCard(message), "differs", "differs") : messageCard(message);
  });
}

function findingCard(finding) {
  const rule = data.rules[finding.rule];
  const sides = ["expected", "actual"].filter((side) => finding[side] !== null);
  return make(
    "div.finding",
    make("b.bad", `${rule.id} (${rule.level}) ${rule.says}`),
    make("pre", finding.detail),
    sides.map((side) => folded(side, () => make("pre", spelled(finding[side])))),
    make("p", make("b", "Why: "), rule.why),
    make("p", make("b", "Mend: "), finding.mend),
  );
}

function exchangeCard(shown, peers, exchange, number) {
  const earlier = messagesOf(shown.exchanges[number - 1]?.request);
  const how = { close: "", drop: ", then hung up", hang: ", then fell silent" }[exchange.ending];
  return make(
    "div.step",
    make("h4", `Request ${number + 1} `, make("span.dim", `(messages: ${messagesOf(exchange.request).length})`)),
    messages(shown, peers, number, earlier),
    folded(`The mock sent ${exchange.status ?? "nothing"}${how}`, () => make("pre", exchange.body)),
  );
}

function column(shown, peers) {
  const { messages: _all, ...ending } = shown.results.at(-1) ?? {};
  return make(
    "section",
    make("h3", `${shown.agent}: ${shown.outcome}`),
    shown.unobservable && make("p", shown.unobservable),
    shown.findings.map(findingCard),
    shown.exchanges.map((exchange, number) => exchangeCard(shown, peers, exchange, number)),
    shown.results.length > 0 &&
      make(
        "div.step",
        make("h4", "Result"),
        messages(shown, peers, null, messagesOf(shown.exchanges.at(-1)?.request)),
        Object.entries(ending).map(([key, value]) => value !== null && make("pre", `${key}: ${spelled(value)}`)),
      ),
  );
}

function open(chosen) {
  const { about, source } = data.scenarios[chosen.scenario];
  const cases = byScenario.get(chosen.scenario).filter((each) => each.mode === chosen.mode);
  const close = Object.assign(make("button", "Close"), { onclick: () => dialog.close() });
  const link = /^https?:/.test(source) && Object.assign(make("a", "Source"), { href: source, rel: "noreferrer" });
  const columns = cases.map((each) => column(each, cases.filter((other) => other !== each)));
  dialog.replaceChildren(close, make("h2", `${chosen.scenario} (${chosen.mode})`), make("p", about, " ", link), make("div.columns", columns));
  dialog.showModal();
}

function cell(each) {
  const kind = each.outcome === "pass" ? ".pass" : each.known || each.unobservable ? ".excused" : "";
  const label = each.findings.length ? `✗ ${each.mode}: ${each.outcome}` : each.unobservable ? `– ${each.outcome}` : `✓ ${each.mode}`;
  const button = make(`button${kind}`, label, each.known && " (known)");
  return Object.assign(button, { title: `${each.agent}, ${each.mode}`, onclick: () => open(each) });
}

const rows = [...byScenario].map(([name, cases]) => {
  const heading = Object.assign(make("th", name), { scope: "row", title: data.scenarios[name].about });
  const cells = agents.map((agent) => make("td", cases.filter((each) => each.agent === agent).map(cell)));
  return { name, fails: cases.some((each) => each.findings.length), node: make("tr", heading, cells) };
});

const search = Object.assign(make("input"), { type: "search", oninput: filter });
const onlyFindings = Object.assign(make("input"), { type: "checkbox", oninput: filter, checked: rows.some((row) => row.fails) });

function filter() {
  for (const row of rows) row.node.hidden = !row.name.includes(search.value) || (onlyFindings.checked && !row.fails);
}

function tally(agent) {
  const outcomes = Map.groupBy(data.cases.filter((each) => each.agent === agent), (each) => each.outcome);
  const counts = [...outcomes].map(([outcome, cases]) => `${cases.length} ${outcome}`).join(", ");
  return make("p", make("b", `${agent}: `), counts, make("span.dim", ` · ${data.agents[agent]}`));
}

filter();
document.body.append(
  make("div", agents.map(tally), data.stale.map((entry) => make("p.bad", `Stale known failure: ${entry}`))),
  make("p.dim", "Click a result to see its conversation."),
  make("div.controls", make("label", "Filter ", search), make("label", onlyFindings, " Only those with findings")),
  make("table", make("thead", make("tr", make("th", "scenario"), agents.map((agent) => make("th", agent)))), make("tbody", rows.map((row) => row.node))),
  dialog,
);
