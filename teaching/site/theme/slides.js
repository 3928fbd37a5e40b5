// Turns the slides by keyboard. The address holds the slide's number, so a reload keeps the place.
addEventListener("keydown", (event) => {
  const slides = [...document.querySelectorAll(".slide")];
  const by = { ArrowLeft: -1, ArrowRight: 1, PageUp: -1, PageDown: 1, " ": 1 }[event.key];
  const isPressing = event.key === " " && event.target.matches("button, summary");
  if (!by || !slides.length || !isPlain(event) || isPressing) return;
  event.preventDefault();
  const current = slides.findLastIndex((slide) => slide.getBoundingClientRect().top < innerHeight / 2);
  if (slides[current + by]) location.replace(`#${slides[current + by].id}`);
});
