// Every scenario by every agent, and the filter above them.
const agents = Object.keys(data.agents);
const distinct = (values) => [...new Set(values)].sort((one, other) => one.localeCompare(other, "en", { numeric: true }));

function look(shown) {
  if (shown.fails) return ["bad", "✗"];
  if (shown.known || shown.unobservable) return ["dim", "–"];
  return shown.findings.length > 0 ? ["warn", "!"] : ["good", "✓"];
}

function cell(shown) {
  const [kind, sign] = look(shown);
  const rules = distinct(shown.findings.map((finding) => finding.rule)).join(" ");
  const label = shown.outcome === "pass" ? shown.variant : `${shown.variant}: ${standing(shown)} ${rules}`;
  return caseLink(shown, withProps({ title: `${shown.agent}, ${shown.protocol}, ${shown.mode}` }, make(`a.${kind}`, `${sign} ${label}`)));
}

function row([name, cases]) {
  const heading = withProps({ scope: "row", title: data.scenarios[name].about }, make("th", name));
  const cells = agents.map((agent) => {
    const label = agents.length > 1 && make("span.agent", agent);
    return make("td", label, cases.filter((each) => each.agent === agent).map(cell));
  });
  return { cases, node: make("tr", heading, cells) };
}

function matches(shown, words, rule, outcome) {
  const rules = shown.findings.map((finding) => finding.rule);
  const kinds = ["all", standing(shown), rules.length > 0 && "findings"];
  const text = [shown.scenario, shown.protocol, data.scenarios[shown.scenario].about, standing(shown), ...rules].join("\n");
  return kinds.includes(outcome) && (!rule || rules.includes(rule)) && includes(text, words);
}

function matrixSection() {
  const rows = [...Map.groupBy(data.cases, (each) => each.scenario)].map(row);
  const broken = distinct(data.cases.flatMap((each) => each.findings.map((finding) => finding.rule)));
  const outcomes = [
    ...(broken.length > 0 ? [["findings", "any with findings"]] : []),
    ["all", "all"],
    ...distinct(data.cases.map(standing)).map((outcome) => [outcome, outcome]),
  ];
  const head = make("thead", make("tr", make("th", "scenario"), agents.map((agent) => make("th", agent))));
  const table = make("table", head, make("tbody", rows.map(({ node }) => node)));
  const status = withProps({ role: "status" }, make("p.dim"));

  follow(["q", "rule", "outcome"], (words, rule, outcome) => {
    const isWanted = (each) => matches(each, words, rule, outcome || outcomes[0][0]);
    for (const { cases, node } of rows) node.hidden = !cases.some(isWanted);
    const count = rows.filter(({ node }) => !node.hidden).length;
    const reset = count < rows.length && link({ q: "", rule: "", outcome: "all" }, make("a", "Show all"));
    const text = count ? `${count} of ${counted(rows.length, "scenario")}. ` : "No scenario matches. ";
    status.replaceChildren(make("span", text, reset));
    table.hidden = count === 0;
  });

  const controls = make(
    "div.controls",
    searchBox("Filter", "q", "name, words or rule"),
    choiceBox("Rule", "rule", [["", "any"], ...broken.map((id) => [id, `${id} ${data.rules[id].says}`])]),
    choiceBox("Outcome", "outcome", outcomes),
  );
  return make("section.matrix", make("h2", "Scenarios"), controls, status, table);
}
