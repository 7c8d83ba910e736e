/**
 * The board of a game that brings `art.layout` and no page of its own. It shows the game's own
 * picture if there is one, and else draws the spaces. A move is made by tapping the spaces it names.
 */

import { classes } from "../kit/buttons.js";
import { html, useMemo, useState } from "../kit/preact.js";
import { points, Spaces } from "../kit/spaces.js";
import { Surface } from "../kit/surface.js";
import { choicesAfter, pathsOf, placePieces } from "./placing.js";
import { MovePicker, Value } from "./plain-board.js";

/** How many spaces fit across the screen at the closest. */
const ACROSS = 7;
const LONGEST_LABEL = 3;

/** The width of the largest circle round a space's centre that stays inside its corners' box. */
function sizeOf({ x, y, outline }) {
  const spans = [0, 1].map((axis) => outline.map((corner) => corner[axis] - [x, y][axis]));
  return 2 * Math.min(...spans.flatMap((span) => [-Math.min(...span), Math.max(...span)]));
}

function Ground({ spaces, pieces }) {
  const kinds = [...new Set(spaces.map(({ kind }) => kind))];
  return spaces.map(
    (space) => html`<polygon class="layout-space" points=${points(space.outline)}
        style=${{ "--tint": `${Math.min(kinds.indexOf(space.kind), 4) * 12}%` }} />
      ${
        !pieces[space.name] &&
        html`<text class="layout-name" x=${space.x} y=${space.y} font-size=${sizeOf(space) / 3.4}>${space.name}</text>`
      }`,
  );
}

function Pieces({ game, space, pieces, colourOf }) {
  const size = (0.78 * sizeOf(space)) / Math.sqrt(pieces.length);
  return pieces.map((piece, index) => {
    const x = space.x + (index - (pieces.length - 1) / 2) * (sizeOf(space) / (pieces.length + 0.6));
    const label = piece.words.length > LONGEST_LABEL ? piece.words[0].toUpperCase() : piece.words;
    return html`<g class="layout-piece" transform="translate(${x} ${space.y})">
      <circle r=${size / 2} style=${{ fill: piece.seat ? game.colourOf(piece.seat) : colourOf(piece) }} />
      <text font-size=${size / Math.max(1.8, label.length)}>${label}</text>
    </g>`;
  });
}

function Picture({ svg, layout }) {
  const href = useMemo(() => `data:image/svg+xml,${encodeURIComponent(svg)}`, [svg]);
  return html`<image href=${href} width=${layout.width} height=${layout.height} />`;
}

function usePosition(board, { spaces }, game) {
  return useMemo(() => {
    const { $picture: picture, ...facts } = board ?? {};
    return { picture, ...placePieces(facts, spaces, game.variant.seat_names) };
  }, [board]);
}

export function LayoutBoard(props) {
  const { game, board, previous, layout, legal, marks, play, beat } = props;
  const { spaces, width, height } = layout;
  const { picture, pieces, rest } = usePosition(board, layout, game);
  const before = usePosition(previous, layout, game).pieces;
  const paths = useMemo(() => pathsOf(legal, spaces), [legal]);
  const [taps, setTaps] = useState({});
  const tapped = taps.beat === beat ? taps.names : [];
  const { complete, next } = choicesAfter(paths, tapped);
  const [colours] = useState([]);

  function pick({ name }) {
    const names = next.has(name) ? [...tapped, name] : tapped.includes(name) ? [] : [name];
    const after = choicesAfter(paths, names);
    const settled = names.length > 0 && after.complete.length === 1 && !after.next.size;
    setTaps(settled || !(after.complete.length || after.next.size) ? {} : { beat, names });
    if (settled) play(after.complete[0]);
  }

  /** Pieces that name no seat take the seats' colours in the order in which they first appear. */
  function colourOf({ words }) {
    if (!colours.includes(words)) colours.push(words);
    return game.colourOf(colours.indexOf(words) + 1);
  }

  const told = (found = []) =>
    found.map(({ words, seat }) => {
      const title = game.variant.seat_names[seat - 1];
      return title && !words.includes(title) ? `${title}'s ${words}` : words;
    });
  const classOf = ({ name }) =>
    classes(
      next.has(name) && "offered",
      tapped.includes(name) && "tapped",
      previous && String(told(before[name])) !== String(told(pieces[name])) && "changed",
    );
  const zoom = Math.max(width, height) / sizeOf(spaces[0]) / ACROSS;
  const lead = tapped.length ? `From ${tapped.join(", ")}: ` : "";
  const ways = [next.size > 0 && "tap an outlined space", complete.length > 0 && "choose a move"];
  const advice = lead + ways.filter(Boolean).join(", or ");
  return html`<${Surface} class="layout-board" label="The board" width=${width} height=${height} zoom=${zoom > 1.5 ? zoom : 1}>
      <g class="layout-scene" aria-hidden="true">
        ${
          picture
            ? html`<${Picture} svg=${picture} layout=${layout} />`
            : [
                html`<${Ground} spaces=${spaces} pieces=${pieces} />`,
                spaces.map(
                  (space) =>
                    pieces[space.name] &&
                    html`<${Pieces} game=${game} space=${space} pieces=${pieces[space.name]} colourOf=${colourOf} />`,
                ),
              ]
        }
      </g>
      <${Spaces} spaces=${spaces} marks=${marks} classOf=${classOf} onPick=${pick}
        describe=${({ name }) => `${name}, ${told(pieces[name]).join(", ") || "empty"}`}
        active=${({ name }) => next.has(name)} onCancel=${() => setTaps({})} />
    <//>
    ${!picture && Object.keys(rest).length > 0 && html`<div class="plain-values layout-values"><${Value} value=${rest} /></div>`}
    <p class="layout-advice muted">${legal.length > 0 && advice}</p>
    <${MovePicker} ...${props} legal=${complete} fresh=${legal.length > 0} />`;
}
