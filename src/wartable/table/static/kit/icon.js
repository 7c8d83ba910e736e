import { html } from "./preact.js";

/** Strokes on a 24 by 24 grid. */
const PATHS = {
  back: "M15 5l-7 7 7 7",
  bell: "M6 17v-6a6 6 0 0112 0v6l2 2H4zm4 5h4M12 3v2",
  book: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1zm0 0v14",
  bot: "M5 9h14v10H5zM12 9V5m-3 8v2m6-2v2M2 13v3m20-3v3",
  chart: "M3 4v16h18M6 15l4-5 4 3 6-7",
  check: "M5 13l4 4L19 7",
  close: "M6 6l12 12M18 6L6 18",
  coach: "M2 9l10-5 10 5-10 5zm4 3v5c3 3 9 3 12 0v-5",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  download: "M12 4v11m-5-5l5 5 5-5M4 20h16",
  draw: "M5 9h14M5 15h14",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zm10-3a3 3 0 100 6 3 3 0 000-6",
  first: "M17 5l-7 7 7 7M6 5v14",
  fit: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  flag: "M5 21V4h13l-3 4 3 4H5",
  forward: "M6 6l6 6-6 6m7-12l6 6-6 6",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8zm1 4h4",
  last: "M7 5l7 7-7 7M18 5v14",
  link: "M10 14l4-4m-6 1l-3 3a3.5 3.5 0 005 5l3-3m3-3l3-3a3.5 3.5 0 00-5-5l-3 3",
  minus: "M5 12h14",
  moon: "M20 14A8 8 0 1110 4a7 7 0 0010 10z",
  more: "M5 11v2m7-2v2m7-2v2",
  muted: "M4 9v6h4l5 4V5L8 9zm13 0l5 6m0-6l-5 6",
  next: "M9 5l7 7-7 7",
  open: "M12 16V5m-5 5l5-5 5 5M4 20h16",
  pause: "M8 5v14m8-14v14",
  person: "M12 4a4 4 0 100 8 4 4 0 000-8M4 21c1-8 15-8 16 0",
  phone: "M7 3h10v18H7zm4 15h2",
  play: "M7 4l13 8-13 8z",
  plus: "M5 12h14M12 5v14",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  puzzle: "M12 3a9 9 0 100 18 9 9 0 000-18m0 5a4 4 0 100 8 4 4 0 000-8m0 4h.01",
  again: "M20 12a8 8 0 11-3-6l3 2m0-5v5h-5",
  rewind: "M18 6l-6 6 6 6M11 6l-6 6 6 6",
  sliders: "M4 7h8m4 0h4M4 17h4m4 0h8M14 5a2 2 0 100 4 2 2 0 000-4m-4 10a2 2 0 100 4 2 2 0 000-4",
  sound: "M4 9v6h4l5 4V5L8 9zm12 0c2 2 2 4 0 6m3-9c4 4 4 8 0 12",
  sun: "M12 8a4 4 0 100 8 4 4 0 000-8m0-6v2m0 16v2M2 12h2m16 0h2M5 5l1.5 1.5m11 11L19 19M5 19l1.5-1.5m11-11L19 5",
  trophy: "M7 4h10v6a5 5 0 01-10 0zm0 2H3c0 4 2 5 4 5m10-5h4c0 4-2 5-4 5m-5 4v5m-4 0h8",
  tv: "M3 5h18v12H3zm5 16h8",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 010 11h-3",
};

export function Icon({ name }) {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
}
