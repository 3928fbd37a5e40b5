// What both pages share. Children are appended as nodes or text, so no data is ever markup.
const data = JSON.parse(document.getElementById("data").textContent);

function make(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

const spelled = (value) => (typeof value === "string" ? value : JSON.stringify(value, null, 1));

// The content is built on first opening, which keeps a long trace quick.
function folded(title, content, kind = "details") {
  const node = make(kind, make("summary", title));
  node.addEventListener("toggle", () => node.append(make("div", content())), { once: true });
  return node;
}

function callLine(call) {
  return make("pre", `${call?.id} → ${call?.function?.name} ${spelled(call?.function?.arguments)}`);
}

function messageCard(message) {
  const { role, content, tool_calls: calls, tool_call_id: answered, ...rest } = message ?? {};
  const known = ["user", "assistant", "tool"].includes(role) ? `.${role}` : "";
  return make(
    `div.message${known}`,
    make("b", spelled(role), answered !== undefined && ` for ${spelled(answered)}`),
    content != null && make("pre", spelled(content)),
    Array.isArray(calls) && (calls.length ? calls.map(callLine) : make("pre", "tool_calls: []")),
    Object.keys(rest).length > 0 && make("pre.dim", JSON.stringify(rest)),
  );
}
