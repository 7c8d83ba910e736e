const KEPT = 40;

/** Say something to a screen reader. Sentences are appended, so quick ones are all read. */
export function announce(text) {
  const region = document.getElementById("announcer");
  const line = document.createElement("p");
  line.textContent = text;
  region.append(line);
  while (region.children.length > KEPT) region.firstChild.remove();
}

/** Empty the live region, which may hold the secrets of whoever had the screen last. */
export function forgetAnnouncements() {
  document.getElementById("announcer").replaceChildren();
}
