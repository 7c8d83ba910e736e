/** The less usual things to do at a match. */

import { Button } from "../kit/buttons.js";
import { Icon } from "../kit/icon.js";
import { html, useState } from "../kit/preact.js";
import { RecordLinkDialog } from "../review/record-link.js";
import { download } from "../shell/api.js";
import { Dialog } from "../shell/dialog.js";
import { hasServer } from "../shell/edition.js";
import { ActionButton, NameInput, useAction } from "../shell/fields.js";
import { myName } from "../shell/preferences.js";
import { links } from "../shell/routes.js";
import { NewLinkDialog, relinkable } from "./new-link.js";
import { SharedLink } from "./sharing.js";
import { nameOf } from "./words.js";

export const downloadRecord = (game, id) =>
  download(`/api/matches/${id}/record`, { name: `${game.name}-${id}.toml` });

function Rename({ session, onClose }) {
  const { state, viewer, shared } = session;
  const [name, setName] = useState(state.seats[state.seat - 1].name);
  const [save] = useAction(async () => {
    await viewer.ask("name", { name });
    if (!shared) myName.set(name);
    onClose();
  });
  return html`<form class="row tight rename" onSubmit=${save}>
    <${NameInput} aria-label="Your name" placeholder="Your name" value=${name} onChange=${setName} />
    <${Button} type="submit">Rename<//>
  </form>`;
}

export function Menu({ session, onClose }) {
  const { id, game, state, viewer } = session;
  const [sharing, share] = useState(null);
  const [relinking, setRelinking] = useState(false);
  const [linking, setLinking] = useState(false);
  const seat = state.seats[state.seat - 1];
  const playing = seat && !state.over && !seat.resigned;

  if (linking) return html`<${RecordLinkDialog} id=${id} onClose=${onClose} />`;
  if (relinking) return html`<${NewLinkDialog} session=${session} onClose=${onClose} />`;
  if (sharing) {
    return html`<${Dialog} key="link" title=${sharing.title} onClose=${onClose}>
      <p>${sharing.words}</p>
      <${SharedLink} href=${sharing.href} label="Link" />
    <//>`;
  }

  async function moveSeat() {
    const { invite } = await viewer.ask("invites");
    const words = `Open this on the other device. It takes over the seat of ${nameOf(seat)}, and this one loses it.`;
    share({ title: "Move your seat", words, href: `${links.match(id, invite)}&moving=1` });
  }
  const watch = () =>
    share({
      title: "Invite spectators",
      words: "Anyone with this link can watch. They see no secrets.",
      href: links.match(id),
    });
  const item = (icon, words, action) =>
    html`<${ActionButton} icon=${icon} action=${action}>${words}<//>`;
  const closing = (action) => () => action().then(onClose);

  return html`<${Dialog} title="This match" onClose=${onClose}>
    ${seat && html`<${Rename} session=${session} onClose=${onClose} />`}
    <div class="menu">
      ${hasServer && item("eye", "Invite spectators", watch)}
      ${hasServer && html`<a class="button" href=${links.tvSetup(id)}><${Icon} name="tv" />Show on a TV</a>`}
      ${hasServer && playing && item("phone", "Move my seat to another device", moveSeat)}
      ${hasServer && relinkable(session).length > 0 && item("link", "Give a player a new link", () => setRelinking(true))}
      ${
        playing &&
        !seat.bot &&
        item(
          "bot",
          "Let a bot play for me",
          closing(() => viewer.ask("replace", { seat: seat.seat })),
        )
      }
      ${
        (state.over || !game.secrets) &&
        item(
          "download",
          "Download the record",
          closing(() => downloadRecord(game, id)),
        )
      }
      ${(state.over || !game.secrets) && item("link", "Share this position as a link", () => setLinking(true))}
      <a class="button" href=${links.setup(game.name, state)}><${Icon} name="plus" />New game with these rules</a>
    </div>
  <//>`;
}
