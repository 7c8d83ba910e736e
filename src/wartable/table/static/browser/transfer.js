/** Exporting all of this browser's games as one file, and importing such a file. */

import { Icon } from "../kit/icon.js";
import { html, useState } from "../kit/preact.js";
import { counted } from "../match/words.js";
import { download, request } from "../shell/api.js";
import { Confirm } from "../shell/dialog.js";
import { ActionButton, useAction } from "../shell/fields.js";
import { savedMatches } from "../shell/saved-matches.js";
import { PREFIX } from "../shell/storage-format.js";
import { localArea } from "../shell/stored.js";
import { reported, toast } from "../shell/toast.js";

/** A table with a server may share this origin, and its keys stay here. */
const PRIVATE = /^(host|passphrase|claim|device:.*|tv\..*)$/;

const isShared = (key) => key.startsWith(PREFIX) && !PRIVATE.test(key.slice(PREFIX.length));
const isObject = (value) => value?.constructor === Object;
const listOf = (value) => (Array.isArray(value) ? value : []);

function exportAll() {
  const keys = localArea.keys().filter(isShared);
  const body = Object.fromEntries(keys.map((key) => [key, localArea.read(key)]));
  const name = `wartable-games-${new Date().toISOString().slice(0, 10)}.zip`;
  return download("/api/export", { body, name });
}

/** What is here wins, and the import fills its gaps. A match gets the seats of both. */
function merged(key, ours, theirs) {
  if (key.startsWith(`${savedMatches.key}.`)) {
    const tokens = [...listOf(ours?.tokens), ...listOf(theirs?.tokens)];
    return {
      ...(isObject(theirs) && theirs),
      ...ours,
      tokens: [...new Set(tokens.filter((token) => typeof token === "string"))],
      invites: listOf(ours?.invites ?? theirs?.invites),
    };
  }
  return isObject(ours) && isObject(theirs) ? { ...theirs, ...ours } : (ours ?? theirs);
}

function summaryOf({ added = 0, continued = 0, known = 0, different = 0 }) {
  return [
    `Imported ${counted(added, "new game")}.`,
    continued && `Brought ${counted(continued, "game")} up to date.`,
    known && `${counted(known, "game")} needed no change.`,
    different && `Kept ${counted(different, "game")} that went another way in this browser.`,
  ]
    .filter(Boolean)
    .join(" ");
}

async function importAll(file) {
  const { matches, values } = await request("/api/import", { body: file });
  for (const key of Object.keys(values).filter(isShared))
    localArea.write(key, merged(key, localArea.read(key), values[key]));
  savedMatches.changed();
  toast(summaryOf(matches));
}

export function TransferButtons() {
  const [secrets, warn] = useState(0);
  const [open] = useAction(async ({ target }) => {
    const [file] = target.files;
    try {
      if (file) await importAll(file);
    } finally {
      target.value = "";
    }
  });
  async function askFirst() {
    const { with_secrets } = await request("/api/export");
    if (with_secrets) warn(with_secrets);
    else await exportAll();
  }
  async function answer(yes) {
    warn(0);
    if (yes) await exportAll();
  }
  return html`<${ActionButton} icon="download" action=${askFirst}>Export all<//>
    <label class="button">
      <${Icon} name="open" />Import
      <input class="unseen" type="file" accept=".zip,application/zip" onChange=${open} />
    </label>
    ${
      secrets > 0 &&
      html`<${Confirm} title="Export secrets too?" yes="Export" onAnswer=${reported(answer)}>
        The file holds every player's secrets in ${counted(secrets, "unfinished game")}, and whoever
        has it can read them.
      <//>`
    }`;
}
