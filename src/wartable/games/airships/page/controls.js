/** What the viewer can do: courses to fly, sights on the ships in range, and the buttons. */

import { Actions, html, MoveButton, movesOf } from "/static/kit.js";
import { arc } from "./effects.js";
import { Emblem, LIFT, Picture, placed, Sprite } from "./ships.js";

const CHOICES = {
  crew: { atk: "Crew on ATK", dfn: "Crew on DFN" },
  lose: { atk: "Lose an ATK item", dfn: "Lose a DFN item" },
};

/** A move in the words of its button. */
export function phrase([verb, what], titles) {
  if (verb === "item") return "Roll for an item";
  if (verb === "fly") return `Fly to ${what.replace("/", ", level ")}`;
  return verb === "attack" ? `Attack ${titles[what - 1]}` : CHOICES[verb]?.[what];
}

/** An arrow on each space that the ship may fly to, beside the emblems of those in range there. */
export function Courses({ board, legal, at, own, ships, course }) {
  return movesOf(legal, "fly").map(([name]) => {
    if (name === course?.name) return null;
    const targets = board.reach[name] ?? [];
    const climb = Math.sign(name.split("/")[1] - own.name.split("/")[1]);
    const bearing = (Math.atan2(at[name].y - own.y, at[name].x - own.x) * 180) / Math.PI;
    const left = -targets.length * 10;
    return html`<g key=${name} class="airships-course" transform=${placed(at[name])}>
      <g transform="translate(${left} 0)">
        <circle r="16" />
        <path transform="rotate(${climb ? -90 * climb : bearing})"
          d=${climb ? "M-7-7l6 7-6 7M1-7l6 7-6 7" : "M-7 0H7M1-6l6 6-6 6"} />
      </g>
      ${targets.map(
        (seat, n) => html`<${Emblem} ship=${ships[seat - 1]} size="18" x=${left + 28 + n * 20} />`,
      )}
    </g>`;
  });
}

/** The viewer's ship as it would stand after the flight that is pointed at, with its lines of fire. */
export function Preview({ at, ships, seat, sighted, course }) {
  return html`<g>
    ${sighted.map((target) => html`<path class="airships-line" d=${arc(course, at[ships[target - 1].at])} />`)}
    <${Sprite} class="airships-ghost" name="ship-${seat}" color=${ships[seat - 1].colour}
      size="92" x=${course.x} y=${course.y + 8 - LIFT} />
  </g>`;
}

/** The buttons keep their keys from step to step, so that the keyboard keeps its place. */
export function Controls({ board, legal, play, ships, seat, own }) {
  if (!own || board.step === "over") return html`<${Actions} />`;
  const button = (key, move, hotkey, picture, label) =>
    html`<${MoveButton} key=${key} class="airships-order" ...${{ move, hotkey, legal, play }}>
      ${picture}<span>${label}</span>
    <//>`;
  const { step } = board;
  if (step in CHOICES) {
    return html`<${Actions}>
      ${[
        button("first", `${step} atk`, "a", html`<${Picture} name="cannon" />`, CHOICES[step].atk),
        button("last", `${step} dfn`, "d", html`<${Picture} name="plating" />`, CHOICES[step].dfn),
      ]}
    <//>`;
  }
  const attack = (ship) =>
    button(
      ship.seat,
      `attack ${ship.seat}`,
      String(ship.seat),
      html`<svg class="airships-picture" viewBox="-14 -14 28 28" aria-hidden="true">
        <${Emblem} ship=${ship} size="24" />
      </svg>`,
      `Attack ${ship.title}`,
    );
  return html`<${Actions}>
    ${[
      button("first", "item", "r", html`<${Picture} name="crate" />`, phrase(["item"])),
      ...ships.filter((ship) => ship.seat !== seat && ship.at).map(attack),
      button("last", "pass", "x", html`<${Picture} name="anchor" />`, "Pass"),
    ]}
  <//>`;
}
