/**
 * Links that carry a whole record, so that they need no table to remember it: the record's text,
 * deflated, in base64 after the #. They come from the table's own record, which it refuses to give
 * while that would show a secret.
 */

import { html, useEffect, useState } from "../kit/preact.js";
import { SharedLink } from "../match/sharing.js";
import { request, requestBlob } from "../shell/api.js";
import { Dialog } from "../shell/dialog.js";
import { ActionButton } from "../shell/fields.js";
import { Loading, useLoad } from "../shell/loading.js";
import { go, links } from "../shell/routes.js";
import { savedMatch, savedMatches, saveMatch } from "../shell/saved-matches.js";

/** Mail and chat programs cut longer links short. */
const MOST_CHARACTERS = 8000;
/** The table's own limit for a record. */
const MOST_BYTES = 4_000_000;

async function pack(record) {
  const packed = new Response(record.stream().pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** The record, and a short key for it. The format's checksum shows a link that was cut or changed. */
async function unpack(text) {
  try {
    const binary = atob(
      text
        .replace(/[^\w-]+$/, "")
        .replaceAll("-", "+")
        .replaceAll("_", "/"),
    );
    const packed = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
    const reader = packed.stream().pipeThrough(new DecompressionStream("deflate")).getReader();
    const parts = [];
    let size = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      parts.push(part.value);
      size += part.value.length;
      if (size > MOST_BYTES) throw new RangeError();
    }
    return { record: new Blob(parts), key: `${size} ${text.slice(-24)}` };
  } catch {
    throw new Error("This link is damaged, or was cut short. Ask for it again.");
  }
}

/** The dialog with the link to a match's record, opened after `at` moves, or else at its end. */
export function RecordLinkDialog({ id, at = "end", onClose }) {
  const load = async () =>
    links.record(await pack(await requestBlob(`/api/matches/${id}/record`)), at);
  const { value: href, error } = useLoad(load, []);
  const fits = href?.length <= MOST_CHARACTERS;
  return html`<${Dialog} title="Share as a link" onClose=${onClose}>
    ${error && html`<p class="notice bad" role="alert">${error.message}</p>`}
    ${href && !fits && html`<p class="notice">This game is too long for a link. Download its record, and send that.</p>`}
    ${
      fits &&
      html`<p>
          The link holds the players' names and every move so far. It opens at this position, and
          whoever has it can look back or play on from a copy.
        </p>
        <${SharedLink} href=${href} coded=${false} keeps="The link" label="Link to this position" />`
    }
  <//>`;
}

export function ShareRecord({ id, at }) {
  const [open, setOpen] = useState(false);
  return html`<${ActionButton} icon="link" aria-label="Share as a link" action=${() => setOpen(true)}>Share<//>
    ${open && html`<${RecordLinkDialog} id=${id} at=${at} onClose=${() => setOpen(false)} />`}`;
}

/** The match that this link made before, if the table still has it. */
async function openedBefore(key) {
  const id = Object.keys(savedMatches.get()).find((id) => savedMatch(id).link === key);
  return (
    id &&
    request(`/api/matches/${id}`).then(
      () => id,
      () => null,
    )
  );
}

async function openLink({ record: text = "", at }) {
  const { record, key } = await unpack(text);
  const id = (await openedBefore(key)) || (await request("/api/records", { body: record })).id;
  saveMatch(id, { link: key, removed: false });
  const { total } = await request(`/api/matches/${id}/review/frames?count=0`);
  return links.review(id, at === "end" ? total : at);
}

/** The screen at such a link, which leads on to the review. */
export function OpenRecordLink({ query }) {
  const { value: review, error } = useLoad(() => openLink(query), []);
  useEffect(() => {
    if (review) go(review, { replace: true });
  }, [review]);
  return html`<${Loading} error=${error} />`;
}
