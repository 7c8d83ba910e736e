/** What the home page has in the static edition alone. */

import { html } from "../kit/preact.js";
import { useStatus } from "./engine.js";

export { TransferButtons } from "./transfer.js";

export function AboutThisEdition() {
  const { isKept } = useStatus();
  return html`<p>
      This site runs in your browser, and your games are stored only there.
      ${isKept && " It is ready to play with no network, and can be added to a home screen."}
    </p>
    <p>
      Playing with friends on other devices, the Lab, and kits for a variant or a 3D printer need
      Wartable installed on a computer.
    </p>
    <p><a href="licences.txt">Licences</a> of the games and of all that this site holds.</p>`;
}
