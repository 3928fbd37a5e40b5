// A key that is the page's to use: not one of the browser's shortcuts, nor typing.
function isPlain(event) {
  const isHeld = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  return !isHeld && !event.target.matches("input");
}
