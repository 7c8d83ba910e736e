/** The board of a game that brings none: its position as labelled values, and its moves as buttons. */

import { Actions, classes, MoveButton } from "../kit/buttons.js";
import { html, useState } from "../kit/preact.js";
import { inWords } from "../lobby/options-form.js";

const BUTTONS_AT_MOST = 36;
const BLANKS = [".", "-", "_", " "];

const isList = (value, test) => Array.isArray(value) && value.length > 0 && value.every(test);

/** Rows of cells, if the value is a diagram: lines of one length, or lists of one length. */
function cellsOf(value) {
  const isLines = isList(value, (row) => typeof row === "string");
  const spaced = isLines && value.every((row) => /^\S{1,2}( \S{1,2})+$/.test(row));
  const rows = spaced ? value.map((row) => row.split(" ")) : value;
  const isRow = (row) =>
    isList(row, (cell) => String(cell ?? "").length < 4) && row.length === rows[0].length;
  return isList(rows, isRow) ? rows : null;
}

const isBlank = (cell) => !cell || BLANKS.includes(cell);

function Diagram({ game, name, rows, before }) {
  const kinds = [...new Set(rows.flat().filter((cell) => !isBlank(cell)))].sort();
  const seatOf = (cell) => game.seat_names.findIndex((title) => title[0] === cell) + 1;
  const spelt = rows.map((row) => row.map((cell) => (isBlank(cell) ? "empty" : cell)).join(" "));
  return html`<div
    class="plain-diagram"
    role="img"
    aria-label="${name}: ${spelt.join("; ")}"
    style=${{ "--columns": String(rows[0].length), "--rows": String(rows.length) }}
  >
    ${rows.flatMap((row, y) =>
      row.map((cell, x) => {
        if (isBlank(cell)) return html`<span></span>`;
        const changed = before && before[y]?.[x] !== cell;
        const colour = game.colourOf(seatOf(cell) || kinds.indexOf(cell) + 1);
        return html`<span class=${classes("piece", changed && "changed")} style=${{ "--colour": colour }}>${cell}</span>`;
      }),
    )}
  </div>`;
}

export function Value({ value }) {
  if (value === null || typeof value !== "object") {
    return html`<span>${typeof value === "boolean" ? (value ? "yes" : "no") : (value ?? "none")}</span>`;
  }
  if (!Object.keys(value).length) return html`<span>none</span>`;
  if (
    isList(value, (row) => typeof row === "string" && row.length === value[0].length) &&
    value.length > 2
  ) {
    return html`<pre>${value.join("\n")}</pre>`;
  }
  if (Array.isArray(value)) {
    return html`<ul>${value.map((item) => html`<li><${Value} value=${item} /></li>`)}</ul>`;
  }
  return html`<dl>
    ${Object.entries(value).map(
      ([key, inner]) =>
        html`<div><dt>${inWords(key)}</dt><dd><${Value} value=${inner} /></dd></div>`,
    )}
  </dl>`;
}

/** Buttons stay, disabled, while others move, so that nothing jumps and the keyboard keeps its place. */
export function MovePicker({ legal, play, over, suggested, fresh = legal.length > 0 }) {
  const [typed, setTyped] = useState("");
  const [last] = useState({ moves: [] });
  if (fresh || over) last.moves = legal;
  const many = last.moves.length > BUTTONS_AT_MOST;
  const matching = last.moves.filter((move) => !many || move.includes(typed.trim().toLowerCase()));
  const first = many ? suggested.slice(0, 1).filter((move) => matching.includes(move)) : [];
  const shown = [...new Set([...first, ...matching])].slice(0, BUTTONS_AT_MOST);
  const [lead] = shown[0]?.split(" ") ?? [];
  const verb = shown.length > 3 && shown.every((move) => move.startsWith(`${lead} `)) && lead;
  const submit = ({ key }) => key === "Enter" && play(matching.length === 1 ? matching[0] : typed);
  return html`<${Actions}>
    ${
      many &&
      html`<input
        type="search"
        aria-label="Type a move"
        placeholder="Type to search ${last.moves.length} moves"
        value=${typed}
        onInput=${({ target }) => setTyped(target.value)}
        onKeyDown=${submit}
      />`
    }
    ${verb && html`<span class="eyebrow plain-verb">${verb}</span>`}
    ${shown.map(
      (
        move,
      ) => html`<${MoveButton} key=${move} move=${move} legal=${legal} play=${play} aria-label=${move}>
        ${verb ? move.slice(verb.length + 1) : move}
      <//>`,
    )}
  <//>`;
}

export function PlainBoard({ game, board: { $picture, ...board }, previous, ...props }) {
  const diagrams = Object.keys(board).filter((key) => cellsOf(board[key]));
  const rest = Object.entries(board).filter(([key]) => !diagrams.includes(key));
  return html`<div class="plain-board" tabindex="0" role="group" aria-label="The position">
      ${diagrams.map(
        (key) =>
          html`<${Diagram} game=${game} name=${inWords(key)} rows=${cellsOf(board[key])} before=${cellsOf(previous?.[key])} />`,
      )}
      ${rest.length > 0 && html`<div class="plain-values"><${Value} value=${Object.fromEntries(rest)} /></div>`}
    </div>
    <${MovePicker} ...${props} />`;
}
