// The list of contents shows the current page, and closes once a place on that page is chosen.
{
  const contents = document.querySelector(".contents");
  const showCurrent = () => {
    const current = contents.querySelector("[aria-current]");
    if (current) contents.scrollTop = current.offsetTop - contents.clientHeight / 2;
  };
  showCurrent();
  contents.ontoggle = showCurrent;
  contents.addEventListener("click", ({ target }) => target.matches("a") && contents.togglePopover(false));
}
