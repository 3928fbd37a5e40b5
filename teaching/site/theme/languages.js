// The tabs that choose a programming language. One choice holds for every page, and is remembered.
{
  const page = document.documentElement;

  function show(language) {
    page.dataset.language = language;
    for (const tab of document.querySelectorAll(".tabs button")) tab.ariaPressed = tab.value === language;
    document.dispatchEvent(new Event("language"));
  }

  // A browser may forbid storage. The choice then lasts as long as the page.
  try {
    page.dataset.language = localStorage.triloopLanguage ?? page.dataset.language;
  } catch {}

  addEventListener("DOMContentLoaded", () => show(page.dataset.language));
  addEventListener("click", ({ target: tab }) => {
    if (!tab.matches(".tabs button")) return;
    // The listings above change their height, but the tab stays under the finger.
    const before = tab.getBoundingClientRect().top;
    show(tab.value);
    scrollBy(0, tab.getBoundingClientRect().top - before);
    try {
      localStorage.triloopLanguage = tab.value;
    } catch {}
  });
}
