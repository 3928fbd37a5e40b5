// Tabs on a narrow screen, the step-through, and the slides. Each works by keyboard.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const MOVES = { ArrowLeft: -1, ArrowRight: 1 };

function setUpTour(tour) {
  const steps = JSON.parse(tour.dataset.steps);
  let at = 0;

  function move(by) {
    at = Math.max(0, Math.min(steps.length - 1, at + by));
    const { messages, caption, lit } = steps[at];
    tour.querySelector(".caption").textContent = `${at + 1} of ${steps.length}. ${caption}`;
    all(".messages li", tour).forEach((item, n) => item.classList.toggle("to-come", n >= messages));
    all("pre", tour).forEach((listing, column) => {
      const [start, end] = lit[column];
      [...listing.children].forEach((line, n) => line.classList.toggle("lit", n >= start && n < end));
      listing.scrollTop = listing.children[start].offsetTop - 12;
    });
  }

  for (const button of all("[data-move]", tour)) button.onclick = () => move(Number(button.dataset.move));
  tour.addEventListener("keydown", (event) => event.key in MOVES && move(MOVES[event.key]));
  document.addEventListener("language", () => move(0));
}

// One choice holds for every set of columns. The one under the finger stays where it is.
function choose(language, button) {
  const before = button?.getBoundingClientRect().top;
  document.body.dataset.language = language;
  for (const tab of all(".tabs button")) tab.ariaPressed = tab.dataset.language === language;
  document.dispatchEvent(new Event("language"));
  if (button) scrollBy(0, button.getBoundingClientRect().top - before);
}

function turnSlide(event) {
  const by = { ...MOVES, PageUp: -1, PageDown: 1, " ": 1 }[event.key];
  const slides = all(".slide");
  if (!by || !slides.length) return;
  event.preventDefault();
  const current = slides.findIndex((slide) => slide.getBoundingClientRect().bottom > innerHeight / 2);
  slides[current + by]?.scrollIntoView();
}

all(".tour").forEach(setUpTour);
for (const tab of all(".tabs button")) tab.onclick = () => choose(tab.dataset.language, tab);
choose("Python");
document.addEventListener("keydown", turnSlide);
