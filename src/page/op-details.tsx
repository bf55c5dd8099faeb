import type { Model } from "./model.ts";

const MOST_LISTED = 40;

interface Props {
  readonly model: Model;
  readonly onSelect: (op: number) => void;
}

export function OpList({ model, ops, onSelect }: Props & { readonly ops: readonly number[] }) {
  return (
    <ul class="ops">
      {ops.slice(0, MOST_LISTED).map((op) => {
        const { path, name, element, line } = model.describe(op);
        return (
          <li key={op}>
            <button type="button" class="link" onClick={() => onSelect(op)}>
              {path}
            </button>{" "}
            <span class="quiet">
              {name}, {element}, line {line}
            </span>
          </li>
        );
      })}
      {ops.length > MOST_LISTED && <li class="quiet">and {(ops.length - MOST_LISTED).toLocaleString("en")} more</li>}
      {ops.length === 0 && <li class="quiet">none</li>}
    </ul>
  );
}

export function OpDetails({ model, op, onSelect }: Props & { readonly op: number }) {
  const { path, name, type, line } = model.describe(op);
  return (
    <aside class="details" aria-label="The selected op">
      <h3>{path}</h3>
      <p>
        {name} at line {line} {type && <code>{type}</code>}
      </p>
      {model.findingsOn(op).map((finding) => (
        <p key={finding.message}>
          <a class={finding.severity} href={`#finding-${model.file.findings.indexOf(finding)}`}>
            {finding.severity}: {finding.message}
          </a>
        </p>
      ))}
      <div class="pair">
        <div>
          <h4>Takes the results of</h4>
          <OpList model={model} ops={model.inputsOf(op)} onSelect={onSelect} />
        </div>
        <div>
          <h4>Is used by</h4>
          <OpList model={model} ops={model.usersOf(op)} onSelect={onSelect} />
        </div>
      </div>
    </aside>
  );
}
