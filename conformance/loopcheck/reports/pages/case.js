// The dialog of one case, with the other agents' runs of that scenario beside it.
const caseLink = ({ scenario, variant, agent }, node) => link({ case: scenario, mode: variant, agent }, node);
const standing = (shown) => (shown.known ? "known failure" : shown.outcome);
const levelBadge = (rule) => make(`span.level.${rule.level.toLowerCase()}`, rule.level);

function rerunLine(shown) {
  const command = make("code", shown.rerun);
  const copy = make("button", "Copy");
  copy.onclick = async () => {
    getSelection().selectAllChildren(command);
    await navigator.clipboard.writeText(shown.rerun);
    copy.textContent = "Copied";
  };
  // A page served over plain HTTP has no clipboard.
  return make("p.rerun", make("b", "Rerun"), command, navigator.clipboard && copy);
}

function evidence(finding) {
  const kinds = { "-": "span.good", "+": "span.bad" };
  const lines = finding.diff.map((line) => make(kinds[line[0]] ?? "span.dim", `${line}\n`));
  return [make("pre", finding.detail), lines.length > 0 && make("pre.diff", lines)];
}

function findingCard(finding) {
  const rule = data.rules[finding.rule];
  const excuse = finding.known ? "A known failure." : `Below --fail-on ${data.fail_on}.`;
  return make(
    finding.fails ? "div.finding" : "div.finding.excused",
    make("p", levelBadge(rule), make("b", `${rule.id} ${rule.says}`)),
    !finding.fails && make("p.dim", `${excuse} It does not fail the run.`),
    evidence(finding),
    make("p", make("b", "Mend: "), finding.mend),
    make("p.dim", `Why: ${rule.why}`),
  );
}

// Requests that follow each other, and were all left out, share one line.
function steps(shown, peers, numbers) {
  const isLeftOut = (number) => shown.exchanges[number]?.left_out;
  return numbers.map((number) => {
    if (!isLeftOut(number)) return exchangeCard(shown, peers, number);
    if (isLeftOut(number - 1)) return null;
    const next = shown.exchanges.findIndex((each, later) => later > number && !each.left_out);
    return make("p.step.dim", `Requests ${number + 1} to ${next} are left out of this report.`);
  });
}

// Our agents give a result for each turn. A command gives one, when it ends.
function conversation(shown, peers) {
  const byTurn = Map.groupBy(shown.exchanges.keys(), (number) => shown.exchanges[number].turn);
  const count = Math.max(shown.results.length, ...[...byTurn.keys()].map((turn) => turn + 1));
  const firstWithResult = count - shown.results.length;
  const isPerTurn = shown.results.some((result) => "messages" in result);
  return Array.from({ length: count }, (_, turn) => {
    const result = isPerTurn ? turn : turn - firstWithResult;
    return [
      count > 1 && make("h4", `Turn ${turn + 1}`),
      steps(shown, peers, byTurn.get(turn) ?? []),
      shown.results[result] && resultCard(shown, peers, result),
    ];
  });
}

function toolRuns({ tool_runs: runs, tool_runs_left_out: more }) {
  const lines = runs.map((run) => make("pre", `${run.name} ${JSON.stringify(run.arguments)}`));
  const title = make("h5", `Hosted tools ran ${counted(runs.length + more, "time")}`);
  return runs.length > 0 && make("div.step", title, lines, more > 0 && make("p.dim", `${more} left out`));
}

const noRequestCard = (shown) => marked(shown, { kind: "start" }, make("p.request", "No request reached the mock."));

function column(shown, peers) {
  const section = make("section");
  const jump = withProps(
    { onclick: () => section.querySelector(".at-fault").scrollIntoView({ block: "center" }) },
    make("button", "Go to the fault"),
  );
  const reasons = [shown.unobservable, ...shown.unchecked].filter(Boolean);
  section.append(
    make(
      "div",
      make("h3", `${shown.agent}: ${standing(shown)} `, shown.findings.length > 0 && jump),
      reasons.map((reason) => make("p.warn", `Not observable: ${reason}`)),
      shown.findings.map(findingCard),
      shown.findings_left_out > 0 && make("p.dim", `${counted(shown.findings_left_out, "finding")} of the same kinds left out`),
      rerunLine(shown),
      shown.exchanges.length === 0 && noRequestCard(shown),
      conversation(shown, peers),
      toolRuns(shown),
    ),
  );
  return section;
}

function showCase(dialog, name, variant, agent) {
  const cases = data.cases.filter((each) => each.scenario === name && each.variant === variant);
  if (cases.length === 0) return dialog.close();
  const { about, source } = data.scenarios[name];
  const cited = /^https?:/.test(source) && withProps({ href: source, rel: "noreferrer" }, make("a", "Source"));
  const chosenFirst = cases.toSorted((one, other) => (other.agent === agent) - (one.agent === agent));
  const columns = chosenFirst.map((each) => column(each, cases.filter((other) => other !== each)));
  dialog.replaceChildren(
    make("header", make("h2", `${name} (${variant})`), withProps({ onclick: () => dialog.close() }, make("button", "Close"))),
    make("div.scrolls", make("p", about, " ", cited), make("div.columns", columns)),
  );
  dialog.classList.toggle("narrow", cases.length === 1);
  if (!dialog.open) dialog.showModal();
}

function mountDialog() {
  const dialog = document.body.appendChild(make("dialog"));
  dialog.onclose = () => !dialog.open && address().case && go({ case: "", mode: "", agent: "" });
  follow(["case", "mode", "agent"], (...chosen) => showCase(dialog, ...chosen));
}
