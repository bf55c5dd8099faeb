import type { PageFile } from "../report/html/page-data.ts";
import { counted } from "./model.ts";

const SIGNS = { error: "✖", warning: "▲", note: "●" };
const OPEN_AT_FIRST = 3;

interface Props {
  readonly file: PageFile;
  readonly linkTo: (line: number | undefined) => (() => void) | undefined;
}

export function Findings({ file: { findings, moreFindings }, linkTo }: Props) {
  return (
    <div class="findings">
      {findings.map((finding, at) => {
        const { rule, severity, message, snippet, notes, help, lines } = finding;
        const show = linkTo(lines[0]);
        return (
          <details key={finding} class={`finding has-${severity}`} open={at < OPEN_AT_FIRST && severity !== "note"}>
            <summary>
              <b class={severity}>
                {SIGNS[severity]} {severity}
              </b>{" "}
              {message} <code>{rule}</code>
            </summary>
            <pre id={`finding-${at}`}>{snippet}</pre>
            {notes.map((note) => (
              <p key={note} class="quiet">
                {note}
              </p>
            ))}
            {lines.length > 1 && (
              <p class="quiet">It has the same cause as {counted(lines.length - 1, "other finding")}.</p>
            )}
            {help && (
              <p>
                <b>Help:</b> {help}
              </p>
            )}
            {show && (
              <button type="button" class="link" onClick={show}>
                Show on the map
              </button>
            )}
          </details>
        );
      })}
      {moreFindings > 0 && <p class="quiet">mlir-lint check shows {counted(moreFindings, "further finding")}.</p>}
    </div>
  );
}
