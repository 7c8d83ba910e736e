/** A control for each kind of option that a game can declare. The table checks every value. */

import { classes } from "../kit/buttons.js";
import { html, useState } from "../kit/preact.js";
import { capitalised } from "../shell/api.js";
import { Field, Select, Toggle } from "../shell/fields.js";

const LISTED_AT_MOST = 33;
const FEWEST_ROWS = 3;

export const inWords = (name) => capitalised(String(name).replace(/_|(?<=[a-z]{2})(?=\d)/g, " "));

export const valuesOf = ({ values, low, high }) =>
  values ?? Array.from({ length: high - low + 1 }, (_, step) => low + step);

/** What is typed counts once it is entered. Until then it outlasts any redrawing of the form. */
export function TypedInput({ as: Tag = "input", value, onChange, ...rest }) {
  const [draft, setDraft] = useState(null);
  function enter({ target }) {
    setDraft(null);
    onChange(rest.type === "number" && target.value !== "" ? Number(target.value) : target.value);
  }
  return html`<${Tag} value=${draft ?? value} ...${rest}
    onInput=${({ target }) => setDraft(target.value)} onChange=${enter} />`;
}

function Control({ option, value, onChange, ...rest }) {
  const { kind, name, low, high, multiline } = option;
  const common = { name, value, onChange, ...rest };
  if (kind === "switch") return html`<${Toggle} checked=${value} ...${common} />`;
  if (kind === "text") {
    const rows = Math.max(String(value).split("\n").length, FEWEST_ROWS);
    const look = multiline ? { as: "textarea", rows, wrap: "off" } : { type: "text", size: 9 };
    return html`<${TypedInput} spellcheck=${false} autocapitalize="off" ...${look} ...${common} />`;
  }
  if (kind !== "choice" && high - low >= LISTED_AT_MOST)
    return html`<${TypedInput} type="number" min=${low} max=${high} ...${common} />`;
  const values = valuesOf(option);
  const offered = values.includes(value) ? values : [...values, value];
  const choices = offered.map((choice) => [choice, inWords(choice ?? "")]);
  return html`<${Select} choices=${choices} ...${common} />`;
}

/** The options that are not tables. One that another has replaced is shown, but switched off. */
export function OptionGrid({ options, variant }) {
  const { error, values } = variant;
  const replacer = ({ name }) =>
    options.find((other) => values[other.name] && other.replaces?.includes(name))?.name;
  return html`<div class="option-grid">
    ${options
      .filter(({ kind }) => kind !== "numbers")
      .map((option) => {
        const { name, help, multiline } = option;
        const unused = replacer(option);
        return html`<div key=${name} class=${classes(name in variant.options && "changed", multiline && "wide")}>
          <${Field} label=${inWords(name)} help=${unused ? `Not used while ${unused} is set.` : help}
            error=${error?.key === name && error.message}>
            <${Control} option=${option} value=${values[name]} disabled=${Boolean(unused)}
              onChange=${(value) => variant.setOption(name, value)} />
          <//>
        </div>`;
      })}
  </div>`;
}

/** The options that have a number for each entry. Those with the same entries share a table. */
export function OptionTables({ options, variant }) {
  const tables = new Map();
  for (const option of options.filter(({ kind }) => kind === "numbers")) {
    const key = option.entries.join();
    tables.set(key, [...(tables.get(key) ?? []), option]);
  }
  return [...tables.values()].map(
    (columns) => html`<${OptionTable} columns=${columns} variant=${variant} />`,
  );
}

function OptionTable({ columns, variant }) {
  function cell(option, entry, row) {
    const given = variant.values[option.name];
    const numbers = Array.isArray(given)
      ? given
      : (variant.checked?.options[option.name] ?? option.default);
    const change = (value) =>
      variant.setOption(
        option.name,
        numbers.map((old, index) => (index === row ? value : old)),
      );
    return html`<td class=${classes(numbers[row] !== variant.usual[option.name]?.[row] && "changed")}>
      <${Control} option=${option} name="${option.name}.${entry}" value=${numbers[row]}
        aria-label="${inWords(entry)}: ${option.name}" onChange=${change} />
    </td>`;
  }
  return html`<div class="option-table">
    <table>
      <thead><tr><td />${columns.map(({ name }) => html`<th scope="col">${inWords(name)}</th>`)}</tr></thead>
      <tbody>
        ${columns[0].entries.map(
          (entry, row) => html`<tr>
            <th scope="row">${inWords(entry)}</th>${columns.map((option) => cell(option, entry, row))}
          </tr>`,
        )}
      </tbody>
    </table>
    <ul class="field-help">
      ${columns.map(({ name, help }) => html`<li><strong>${inWords(name)}.</strong> ${help}</li>`)}
    </ul>
  </div>`;
}
