// The script of the page that `mlir-lint report --format html` writes. It runs in the browser.
import { type ComponentChildren, render } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { PageFile } from "../report/html/page-data.ts";
import type { Table } from "../report/precision/table.ts";
import { RangeChart } from "./chart.tsx";
import { Findings } from "./findings.tsx";
import { ModelMap, type Selection } from "./map.tsx";
import { Model } from "./model.ts";
import { SortableTable } from "./sortable-table.tsx";
import "./page.css";

/** A table of at most so many columns shares its row with another. */
const NARROW = 4;

function Section(props: { id: string; title: string; isNarrow?: boolean; children: ComponentChildren }) {
  return (
    <section id={props.id} class={props.isNarrow ? "narrow" : ""}>
      <h2>{props.title}</h2>
      {props.children}
    </section>
  );
}

function Report({ file }: { readonly file: PageFile }) {
  const model = useMemo(() => new Model(file), [file]);
  const [selection, setSelection] = useState<Selection>();
  const select = (op: number | undefined) => setSelection(op === undefined ? undefined : { op });
  const linkTo = (line: number | undefined) => {
    const op = model.opAt(line);
    return op === undefined ? undefined : () => select(op);
  };
  const tableSection = (table: Table) => (
    <Section
      key={table.id}
      id={table.id}
      title={table.title}
      isNarrow={table.columns.length > 0 && table.columns.length <= NARROW}
    >
      <SortableTable table={table} linkTo={linkTo} />
    </Section>
  );
  return (
    <main>
      <header>
        <div>
          <h1>{file.path}</h1>
          <p>{file.verdict}</p>
        </div>
        <dl class="figures">
          {file.figures.map(({ value, label }) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </header>
      {file.changes.map(tableSection)}
      {file.findings.length > 0 && (
        <Section id="findings" title="Findings">
          <Findings file={file} linkTo={linkTo} />
        </Section>
      )}
      <Section id="map" title="Map, in the order of the data flow">
        <ModelMap model={model} selection={selection} onSelect={select} />
      </Section>
      {file.chart.length > 0 && (
        <Section id="ranges" title="Range and step of each layer">
          <RangeChart layers={file.chart} onShow={(line) => linkTo(line)?.()} />
        </Section>
      )}
      {file.layers.rows.length > 0 && tableSection(file.layers)}
      {file.tables.map(tableSection)}
    </main>
  );
}

function Page({ files }: { readonly files: readonly PageFile[] }) {
  const [shown, setShown] = useState(0);
  const file = files[shown];
  document.title = `${file?.path ?? "No input"} · mlir-lint`;
  return (
    <>
      {files.length > 1 && (
        <select aria-label="The file to show" onChange={({ currentTarget }) => setShown(currentTarget.selectedIndex)}>
          {files.map(({ path }) => (
            <option key={path}>{path}</option>
          ))}
        </select>
      )}
      {file ? <Report key={shown} file={file} /> : <p>No input could be read.</p>}
    </>
  );
}

const files: readonly PageFile[] = JSON.parse(document.getElementById("data")?.textContent ?? "[]");
render(<Page files={files} />, document.getElementById("page") as HTMLElement);
