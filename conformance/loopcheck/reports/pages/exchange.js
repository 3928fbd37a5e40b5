// A case's requests, replies and results. `peers` are the other agents' cases of that scenario.
const ENDINGS = { close: "", drop: ", then hung up", hang: ", then fell silent" };

const sorted = (_key, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
const same = (one, other) => JSON.stringify(one, sorted) === JSON.stringify(other, sorted);
const partOf = (shown, number) => data.pool[shown.parts[number]];
const listOf = (value) => (Array.isArray(value) ? value : []);

// The message at a place, which names a request or a result, and a message in it.
function messageAt(shown, { request = null, result, message }) {
  if (request === null) return listOf(shown.results[result]?.messages)[message];
  const entry = shown.exchanges[request]?.messages?.find((each) => each.index === message);
  return partOf(shown, entry?.part);
}

function rulesAt(shown, place) {
  const isHere = ({ at_fault }) => Object.entries(place).every(([key, value]) => at_fault[key] === value);
  return [...new Set(shown.findings.filter(isHere).map((finding) => finding.rule))].join(" ");
}

function marked(shown, place, card) {
  const rules = rulesAt(shown, place);
  return rules ? flagged(card, "at-fault", rules) : card;
}

function differs(shown, peers, valueOf) {
  return peers.length > 0 && !peers.some((peer) => same(valueOf(shown), valueOf(peer)));
}

function comparedMessage(shown, peers, place) {
  const card = messageCard(messageAt(shown, place));
  if (rulesAt(shown, place)) return marked(shown, place, card);
  return differs(shown, peers, (each) => messageAt(each, place)) ? flagged(card, "differs", "differs") : card;
}

// The tools and other fields in which this request is unlike every peer's.
function differingFields(shown, peers, number) {
  const fieldsOf = (each) => each.exchanges[number]?.fields;
  const asking = peers.filter(fieldsOf);
  const keys = new Set([shown, ...asking].flatMap((each) => Object.keys(fieldsOf(each))));
  return [...keys].map((key) => {
    const valueOf = (each) => partOf(each, fieldsOf(each)[key]);
    if (!differs(shown, asking, valueOf)) return null;
    const card = make("div.message", make("b", key), make("pre", spelled(valueOf(shown)) ?? "not sent"));
    return flagged(card, "differs", "differs");
  });
}

function sentMessages(shown, peers, request, isWanted) {
  const { messages } = shown.exchanges[request];
  return messages.map((entry, position) => {
    const place = { request, message: entry.index };
    const gap = entry.index - (messages[position - 1]?.index ?? -1) - 1;
    return isWanted(entry, place) && [
      gap > 0 && make("p.dim", `${counted(gap, "message")} left out of this report`),
      comparedMessage(shown, peers, place),
    ];
  });
}

function rawRequest({ request, pooled_request: pairs, request_excerpt: excerpt }) {
  const whole = pairs ? Object.fromEntries(pairs.map(([key, number]) => [key, data.pool[number]])) : request;
  return make("pre", excerpt ?? spelled(whole));
}

function replyCard(shown, request) {
  const { status, ending, retry_after: waits, reply, body } = shown.exchanges[request];
  const title = joined(`The mock sent ${status ?? "nothing"}${ENDINGS[ending]}`, reply && `finish ${reply.finish}`);
  const raw = () => make("pre", body);
  const card = make(
    "div.reply",
    make("b", title),
    Object.entries(waits).map(([name, value]) => make("pre", `${name}: ${value}`)),
    reply && messageCard(reply.message),
    body && (reply || body.length > 600 ? folded("Raw reply", raw) : raw()),
  );
  return marked(shown, { kind: "reply", request }, card);
}

function exchangeCard(shown, peers, request) {
  const exchange = shown.exchanges[request];
  const { messages, message_count: count, dropped, dropped_count: droppedCount } = exchange;
  const isNotable = (entry, place) => entry.new || rulesAt(shown, place);
  const title = `${exchange.is_aside ? "Side request" : "Request"} ${request + 1} `;
  const about = joined(counted(count, "message"), exchange.protocol, `at ${exchange.at.toFixed(2)} s`);
  const asked = make(
    "div.request",
    make("h5", title, make("span.dim", about)),
    differingFields(shown, peers, request),
    droppedCount > 0 &&
      folded(`${counted(droppedCount, "earlier message")} no longer sent`, () =>
        dropped.map((part) => messageCard(partOf(shown, part))), "details.dropped"),
    sentMessages(shown, peers, request, isNotable),
    !messages.every((entry) => entry.new) &&
      folded("All its messages", () => sentMessages(shown, peers, request, () => true)),
    folded("Raw request", () => rawRequest(exchange)),
  );
  const kind = exchange.is_aside ? "div.step.aside" : "div.step";
  return make(kind, marked(shown, { kind: "request", request }, asked), replyCard(shown, request));
}

function resultCard(shown, peers, result) {
  const { messages, ...ending } = shown.results[result];
  const cards = listOf(messages).map((_, message) => comparedMessage(shown, peers, { result, message }));
  const history = cards.length > 0 && folded(`Its ${counted(cards.length, "message")}`, () => cards);
  if (cards.some((card) => card.querySelector(".flag"))) history.open = true;
  const said = Object.entries(ending).filter(([, value]) => value !== null && value !== "");
  const lines = said.map(([key, value]) => make("pre", make("b", `${key}: `), spelled(value)));
  return make("div.step.result", make("h5", "Result"), lines, history);
}
