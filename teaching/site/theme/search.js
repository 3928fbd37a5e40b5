// Searches every page, with no server: the passages come as a script, on first use.
{
  const MOST_RESULTS = 20;
  const root = document.documentElement.dataset.root;
  const box = document.querySelector("search input");
  const results = document.querySelector("search .results");
  const fold = (text) => text.normalize("NFKC").toLowerCase();
  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };

  let loading;
  const load = () =>
    (loading ??= new Promise((onload) => document.head.append(element("script", { src: `${root}passages.js`, onload }))));

  // Chinese is written without spaces, so its words are found by the browser's dictionary.
  function wordsOf(query) {
    const chinese = new Intl.Segmenter("zh", { granularity: "word" });
    const split = (run) => [...chinese.segment(run)].map(({ segment }) => segment);
    const runs = query.match(/\p{Script=Han}+|[^\p{Script=Han}\s,.?。、"“”]+/gu) ?? [];
    return runs.flatMap((run) => (/\p{Script=Han}/u.test(run) ? split(run) : run));
  }

  // 0 unless the passage has every word. A title counts for most, and then the whole phrase.
  function score(passage, query, words) {
    const [page, title, text] = [passage.page, passage.title, passage.text].map(fold);
    if (!words.every((word) => `${page} ${title} ${text}`.includes(word))) return 0;
    const isNamed = title.split(", ").includes(query);
    const inTitle = words.filter((word) => title.includes(word)).length / words.length;
    const phrases = Math.min(text.split(query).length - 1, 4);
    return 1 + 100 * isNamed + 20 * title.includes(query) + 10 * inTitle + 2 * phrases;
  }

  function snippet(text, query, words) {
    const found = [query, ...words].map((word) => text.toLowerCase().indexOf(word));
    const start = Math.max(0, (found.find((at) => at >= 0) ?? 0) - 40);
    const shown = (start ? "…" : "") + text.slice(start, start + 160) + (text.length > start + 160 ? "…" : "");
    const anyWord = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
    return shown.split(new RegExp(`(${anyWord})`, "i")).map((part, n) => (n % 2 ? element("mark", {}, part) : part));
  }

  async function search() {
    await load();
    const query = fold(box.value).trim();
    const words = wordsOf(query);
    if (!words.length) return results.replaceChildren();
    const links = PASSAGES.map((passage) => ({ ...passage, score: score(passage, query, words) }))
      .filter(({ score }) => score)
      .sort((one, other) => other.score - one.score)
      .slice(0, MOST_RESULTS)
      .map(({ url, page, title, text }) =>
        element(
          "a",
          { href: root + url },
          element("b", {}, title === page ? page : `${page} › ${title}`),
          element("span", {}, ...snippet(text, query, words)),
        ),
      );
    results.replaceChildren(...(links.length ? links : [element("p", {}, results.dataset.nothing)]));
  }

  box.oninput = box.onfocus = search;
  // The results show while the focus is in them. Safari gives a clicked link no focus.
  results.onmousedown = (event) => event.preventDefault();
  results.onclick = () => document.activeElement.blur();

  box.parentElement.onkeydown = (event) => {
    if (event.isComposing) return;
    const stops = [box, ...results.querySelectorAll("a")];
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (by) {
      event.preventDefault();
      stops[stops.indexOf(event.target) + by]?.focus();
    }
    if (event.key === "Enter" && event.target === box) stops[1]?.click();
    if (event.key === "Escape") event.target.blur();
  };
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || !isPlain(event)) return;
    event.preventDefault();
    box.focus();
  });
}
