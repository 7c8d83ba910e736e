/** What can be done with a design: play, audit, read, print, save and share it, or open another. */

import { Button } from "../kit/buttons.js";
import { Icon } from "../kit/icon.js";
import { html, useState } from "../kit/preact.js";
import { PrintKit } from "../lobby/print-kit.js";
import { SharedLink } from "../match/sharing.js";
import { download, request } from "../shell/api.js";
import { Dialog } from "../shell/dialog.js";
import { hasServer } from "../shell/edition.js";
import { ActionButton, useAction } from "../shell/fields.js";
import { go, links, variantQuery } from "../shell/routes.js";
import { toast } from "../shell/toast.js";

const fileOf = (game) => `/api/games/${game.name}/variant.toml`;

export function OpenFile({ game, onOpen }) {
  const [open] = useAction(async ({ target }) => {
    const [body] = target.files;
    if (!body) return;
    const { warnings, ...rules } = await request(fileOf(game), { body }).finally(() => {
      target.value = "";
    });
    onOpen(rules);
    if (warnings.length > 0) toast(`Check ${warnings.join(". Check ")}.`, { stays: true });
  });
  return html`<label class="button">
    <${Icon} name="open" />Open a file
    <input class="unseen" type="file" onChange=${open} />
  </label>`;
}

export function NextSteps({ game, rules, disabled }) {
  const [sharing, setSharing] = useState(false);
  const leadTo = (link, icon, words, rest) =>
    html`<${Button} icon=${icon} disabled=${disabled} onClick=${() => go(link(game.name, rules))} ...${rest}>${words}<//>`;
  const save = () =>
    download(fileOf(game) + variantQuery(rules), { name: `${game.name}-variant.toml` });
  return html`<section class="card design-steps" aria-label="Use this design">
    ${leadTo(links.setup, "play", "Play it", { primary: true, class: "large" })}
    ${hasServer && leadTo(links.audit, "chart", "Audit")}
    ${leadTo(links.rules, "book", "Rules")}
    ${hasServer && html`<${PrintKit} game=${game} variant=${rules} class="" disabled=${disabled} />`}
    <${ActionButton} icon="download" disabled=${disabled} action=${save}>Save<//>
    <${Button} icon="link" disabled=${disabled} onClick=${() => setSharing(true)}>Share<//>
    ${
      !hasServer &&
      html`<p class="field-help">To audit or print a design, save it and open it in an installed Wartable.</p>`
    }
    ${
      sharing &&
      html`<${Dialog} title="Share this design" onClose=${() => setSharing(false)}>
        <p>The link itself holds the whole design. Whoever opens it can play it, or change their own copy.</p>
        <${SharedLink} href=${links.design(game.name, rules)} label="Link to this design" coded=${false} keeps="This design" />
      <//>`
    }
  </section>`;
}
