/** The buttons under the board, for each phase of a turn. */

import { Actions, Button, counted, html, MoveButton } from "/static/kit.js";
import { docksAgain } from "./offers.js";
import { sideOf, Token } from "./pieces.js";
import { SHIPS } from "./words.js";

/** The keys lie around S as the directions lie around a hex. */
const SHIFTS = [
  { way: "w", name: "west", degrees: 180, key: "a" },
  { way: "nw", name: "north-west", degrees: 240, key: "w" },
  { way: "ne", name: "north-east", degrees: 300, key: "e" },
  { way: "sw", name: "south-west", degrees: 120, key: "z" },
  { way: "se", name: "south-east", degrees: 60, key: "x" },
  { way: "e", name: "east", degrees: 0, key: "d" },
];

function Choosing({ options, move }) {
  return [
    move("steady", "s", `Steady: dock up to ${options.steady_dock}`, { primary: true }),
    move("roll", "r", "Roll the die"),
  ];
}

function Keeping({ board, move }) {
  return [
    move("keep", "k", `Keep the ${board.value}`, { primary: true }),
    move("reroll", "r", "Reroll and average"),
  ];
}

function Docking(props) {
  const { board, selection, suggested, play, move } = props;
  const { cargo, load } = selection;
  const again = suggested.length ? [] : docksAgain(props);
  const [verb, , size, boost] = (suggested[0] ?? "").split(" ");
  const loads = verb === "dock" || verb === "fill";
  const urged = (wanted) => (loads && wanted ? "suggested" : null);
  return html`
    <div class="nanobots-sizes" role="group" aria-label="Size of the next ship">
      ${SHIPS.map(
        (ship) => html`<${Button} hotkey=${String(ship.size)} pressed=${ship.size === cargo.size}
          data-size=${ship.size} aria-label="${ship.name}, size ${ship.size}: ${ship.gist}"
          title="${ship.name}: ${ship.gist}. Key: ${ship.size}"
          class=${urged(ship.size === Number(size) && ship.size !== cargo.size)}
          onClick=${() => load({ size: ship.size })}>
          <${Token} name="${sideOf(board.on_turn)}-${ship.size}" /><small>${ship.name}</small>
        <//>`,
      )}
    </div>
    ${
      board.boosts_left > 0 &&
      html`<${Button} hotkey="b" pressed=${cargo.boost} class=${urged(Boolean(boost) !== cargo.boost)}
        onClick=${() => load({ boost: !cargo.boost })}>Booster (${board.boosts_left})<//>`
    }
    ${
      again.length > 1 &&
      html`<${Button} hotkey="a" title="Dock the same ${again.length} ships as last turn. Key: a"
        onClick=${() => play(...again)}>Same again<//>`
    }
    ${move("launch", "l", board.returning ? `Launch, recover ${board.returning}` : "Launch", {
      primary: !board.docks_left,
    })}`;
}

function EndTurn({ selection: { endTurn }, primary }) {
  return html`<${Button} data-move="end" hotkey="t" primary=${primary} disabled=${!endTurn} onClick=${endTurn}>
    End turn
  <//>`;
}

function Shifting({ board, selection, move }) {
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
    <${EndTurn} selection=${selection} />`;
}

function Commanding({ board, legal, selection, move }) {
  const { actor, held, orders, give, gathering } = selection;
  const button = (moves, hotkey, words, more) =>
    html`<${Button} key=${words} data-move=${moves?.at(-1)} hotkey=${hotkey} disabled=${!moves}
      onClick=${() => give(moves)} ...${more}>${words}<//>`;
  const order = (wanted, hotkey, words) => {
    const moves = orders.find((each) => each.at(-1) === wanted);
    return moves && button(moves, hotkey, words);
  };
  const finish = held ? [`select ${held}`, "done"] : ["done"];
  const spent = !Object.values(board.ships).some(({ ready }) => ready);
  return [
    order(`shield ${actor}`, "s", "Shield itself"),
    order("megashield", "g", "Megashield"),
    order("emp", "x", "Set off the EMP"),
    gathering &&
      button(gathering, "c", `Cluster ${gathering.length} ships`, { "data-move": undefined }),
    button(legal.includes(finish[0]) ? finish : undefined, "d", "Done", {
      "aria-label": "Done with this ship",
    }),
    board.cluster && move("release", "r", "Release"),
    html`<${EndTurn} key="end" selection=${selection} primary=${spent} />`,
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
    <${Actions}>${Bar && html`<${Bar} ...${props} move=${move} />`}<//>
  </div>`;
}
