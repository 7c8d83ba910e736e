/** The bar under the board: a line of instructions, and the buttons for each phase of a turn. */

import { Actions, Button, counted, html, MoveButton, useDrag } from "/static/kit.js";
import { endingLoses } from "./centre.js";
import { clustering, coversAgain, coversOf, docksAgain, linkedTo, selecting } from "./offers.js";
import { sideOf, Token } from "./pieces.js";
import { endTurn, raiseCovers } from "./plans.js";
import { gistOf, Readout } from "./words.js";

/** The keys lie around S as the directions lie around a hex. */
const SHIFTS = [
  { way: "w", name: "west", degrees: 180, key: "a" },
  { way: "nw", name: "north-west", degrees: 240, key: "w" },
  { way: "ne", name: "north-east", degrees: 300, key: "e" },
  { way: "sw", name: "south-west", degrees: 120, key: "z" },
  { way: "se", name: "south-east", degrees: 60, key: "x" },
  { way: "e", name: "east", degrees: 0, key: "d" },
];

const SHIELD = "M12 3l7 3v5c0 5-3 8-7 10-4-2-7-5-7-10V6z";
const sign = (...parts) =>
  html`<svg class="icon nanobots-token" viewBox="0 0 24 24" aria-hidden="true">${parts}</svg>`;
const COVER_SIGNS = {
  shield: sign(html`<path d=${SHIELD} />`),
  megashield: sign(
    html`<circle cx="12" cy="12" r="11" />`,
    html`<path d=${SHIELD} transform="translate(4.2 4.4) scale(0.65)" />`,
  ),
};

function Choosing({ options, move }) {
  return [
    move("steady", "s", `Steady: dock up to ${options.steady_dock}`, { primary: true }),
    move("roll", "r", "Roll the die"),
  ];
}

function Size({ ship, board, selection, suggested }) {
  const { size, name } = ship;
  const { cargo, held, pickSize, carrying } = selection;
  const [verb, space, proposed] = (suggested[0] ?? "").split(" ");
  const urged =
    Number(proposed) === size && (verb === "dock" ? size !== cargo.size : space === held);
  return html`<${Button} hotkey=${String(size)} pressed=${!held && size === cargo.size}
    data-size=${size} aria-label="${name}, size ${size}: ${gistOf(ship)}"
    title="${name}: ${gistOf(ship)}. Key: ${size}" class=${urged && "suggested"}
    onPointerDown=${useDrag(carrying({ size }))} onClick=${() => pickSize(size)}>
    <${Token} name="${sideOf(board.on_turn)}-${size}" /><small>${name}</small>
  <//>`;
}

function Sizes(props) {
  return html`<div class="nanobots-sizes" role="group" aria-label="Size of the next ship">
    ${props.board.sizes.map((ship) => html`<${Size} ...${props} ship=${ship} />`)}
  </div>`;
}

function Keeping(props) {
  const { board, move } = props;
  return [
    html`<${Sizes} key="sizes" ...${props} />`,
    move("keep", "k", `Keep the ${board.value}`, { primary: true }),
    move("reroll", "r", "Reroll and average"),
  ];
}

function Docking(props) {
  const { board, selection, suggested, play, move } = props;
  const { cargo, held, toggleBooster } = selection;
  const again = suggested.length || held ? [] : docksAgain(props);
  const [verb, , , boost] = (suggested[0] ?? "").split(" ");
  const launch = board.returning ? `Launch, recover ${board.returning}` : "Launch";
  return [
    html`<${Sizes} key="sizes" ...${props} />`,
    board.boosts_left > 0 &&
      !held &&
      html`<${Button} key="boost" hotkey="b" pressed=${cargo.boost} onClick=${toggleBooster}
        class=${verb === "dock" && Boolean(boost) !== cargo.boost && "suggested"}>
        Booster (${board.boosts_left})
      <//>`,
    again.length > 1 &&
      html`<${Button} key="again" hotkey="a" onClick=${() => play(...again)}
        title="Dock the same ${again.length} ships as last turn. Key: a">Same docks<//>`,
    ...shipButtons(props),
    move("launch", "l", launch, { primary: !board.docks_left && !held }),
  ];
}

function EndTurn({ board, legal, selection, primary }) {
  const loses = endingLoses(board);
  const possible = ["end", "release", "done", "halt"].some((move) => legal.includes(move));
  return html`<${Button} data-move="end" hotkey=${loses ? undefined : "t"} primary=${primary && !loses} disabled=${!possible}
    onClick=${() => selection.run(endTurn)}>${loses ? "End and lose" : "End turn"}<//>`;
}

function Shifting(props) {
  const { board, move } = props;
  const arrow = (degrees) => html`<svg class="icon" viewBox="-12 -12 24 24" aria-hidden="true">
    <path d="M-8 0H8M2-6l6 6-6 6" transform="rotate(${degrees})" />
  </svg>`;
  return html`
    <div class="nanobots-shifts" role="group" aria-label="${counted(board.cluster.shifts_left, "shift")} left">
      ${SHIFTS.map(({ way, name, degrees, key }) =>
        move(`shift ${way}`, key, arrow(degrees), { "aria-label": `Shift ${name}` }),
      )}
    </div>
    ${move("halt", "s", "Halt", { primary: true })}
    <${EndTurn} ...${props} />`;
}

/** A shield or a megashield, to be dragged to a ship, or tapped and then given to ships. */
function CoverToken({ cover, hotkey, legal, selection }) {
  const name = cover === "shield" ? "Shield" : "Megashield";
  return html`<${Button} class="nanobots-token-button" hotkey=${hotkey} data-cover=${cover}
    aria-label=${name} title="${name}: drag it to a ship, or tap it and then ships. Key: ${hotkey}"
    disabled=${!legal.length} pressed=${selection.tool === cover}
    onPointerDown=${useDrag(selection.carrying({ cover }))}
    onClick=${() => selection.toggleTool(cover)}>
    ${COVER_SIGNS[cover]}<span>${name}</span>
  <//>`;
}

/** The orders of the ship in hand that have no space to tap, and the shortcuts for several ships. */
function shipButtons(props) {
  const { board, legal, selection, suggested } = props;
  const { actor, held, orders, give, tool, toggleTool } = selection;
  const button = (hotkey, words, onClick, more) =>
    html`<${Button} key=${hotkey} hotkey=${hotkey} onClick=${onClick} ...${more}>${words}<//>`;
  const order = (wanted, hotkey, words) => {
    const moves = !tool && orders.find((each) => each.at(-1) === wanted);
    return moves && button(hotkey, words, () => give(moves), { "data-move": wanted });
  };
  const free = !suggested.length;
  const token = (cover, hotkey) =>
    free &&
    coversOf(board, cover).length > 0 &&
    html`<${CoverToken} key=${cover} ...${props} cover=${cover} hotkey=${hotkey} />`;
  const group = linkedTo(board, held);
  const covers = free && !tool && !(held && board.phase === "dock") ? coversAgain(props) : [];
  const joins = (name) => board.orders[name].some((move) => move.startsWith("join "));
  const mayJoin = held ? group.length > 1 : free && Object.keys(board.orders).some(joins);
  const joining = tool === "cluster";
  const disabled = !legal.length;
  return [
    order(`shield ${actor}`, "s", "Shield itself") || token("shield", "s"),
    order("megashield", "g", "Megashield") || token("megashield", "g"),
    order("emp", "x", "Set off the EMP"),
    covers.length > 0 &&
      button("h", "Same shields", () => selection.run(raiseCovers, covers), {
        disabled,
        title: "Raise last turn's shields and megashield again. Key: h",
      }),
    (mayJoin || joining) &&
      button("c", "Cluster", () => toggleTool("cluster"), { disabled, pressed: joining }),
    joining &&
      group.length > 2 &&
      button("a", `All ${group.length} ships`, () => give(clustering(board, group))),
  ];
}

function Commanding(props) {
  const { board, legal, selection, move } = props;
  const { held, give } = selection;
  const finish = held ? [...selecting(board, held), "done"] : ["done"];
  const spent = !Object.values(board.ships).some(({ ready }) => ready);
  return [
    ...shipButtons(props),
    html`<${Button} key="done" data-move="done" hotkey="d" aria-label="Done with this ship"
      disabled=${!legal.includes(finish[0])} onClick=${() => give(finish)}>Done<//>`,
    board.cluster && move("release", "r", "Release"),
    html`<${EndTurn} key="end" ...${props} primary=${spent} />`,
  ];
}

const BARS = {
  choose: Choosing,
  keep: Keeping,
  dock: Docking,
  ...Object.fromEntries(["join", "shift"].map((phase) => [phase, Shifting])),
  ...Object.fromEntries(
    ["command", "selected", "moved", "fired"].map((phase) => [phase, Commanding]),
  ),
};

export function Controls(props) {
  const { board, legal, play, seat } = props;
  const Bar = seat === board.on_turn && BARS[board.phase];
  const move = (name, hotkey, words, more) =>
    html`<${MoveButton} key=${name} move=${name} hotkey=${hotkey} legal=${legal} play=${play}
      ...${more}>${words}<//>`;
  return html`<div class="nanobots-controls">
    <${Readout} ...${props} />
    <${Actions}>${Bar && html`<${Bar} ...${props} move=${move} />`}<//>
  </div>`;
}
