// One message, however malformed it is.
function callLine(call) {
  return make("pre", `${spelled(call?.id)} → ${spelled(call?.function?.name)} ${spelled(call?.function?.arguments)}`);
}

function messageCard(message) {
  if (message?.constructor !== Object) return make("div.message", make("pre", spelled(message)));
  const { role = "no role", content, tool_calls: calls, tool_call_id: answered, ...others } = message;
  const rest = Object.entries(others).filter(([, value]) => value !== null);
  const known = ["user", "assistant", "tool"].includes(role) ? `.${role}` : "";
  const hasCalls = Array.isArray(calls) && calls.length > 0;
  return make(
    `div.message${known}`,
    make("b", spelled(role), answered !== undefined && ` for ${spelled(answered)}`),
    content != null && make("pre", spelled(content)),
    hasCalls ? calls.map(callLine) : calls != null && make("pre", `tool_calls: ${spelled(calls)}`),
    rest.length > 0 && make("pre.dim", JSON.stringify(Object.fromEntries(rest))),
  );
}

function flagged(card, kind, text) {
  card.classList.add(kind);
  card.prepend(make("span.flag", text));
  return card;
}
