import { useState } from "preact/hooks";
import type { ChartLayer } from "../report/html/page-data.ts";

const [WIDTH, HEIGHT] = [1100, 270];
const MARGIN = { left: 56, right: 12, top: 34, bottom: 24 };
const ROLES = ["input", "weights", "result"] as const;
const MOST_TICKS = 8;

type Role = (typeof ROLES)[number];

const shown = (value: number): string => {
  const rounded = Number(value.toPrecision(3));
  return rounded < 1e-3 || rounded >= 1e6 ? rounded.toExponential() : String(rounded);
};

/** A log scale over whole powers of ten. */
function scaleOver(values: readonly number[]) {
  const low = Math.floor(Math.log10(Math.min(...values)));
  const high = Math.max(low + 1, Math.ceil(Math.log10(Math.max(...values))));
  const stride = Math.ceil((high - low) / MOST_TICKS);
  const height = HEIGHT - MARGIN.top - MARGIN.bottom;
  return {
    ticks: Array.from({ length: Math.floor((high - low) / stride) + 1 }, (_, at) => 10 ** (low + at * stride)),
    yOf: (value: number) => MARGIN.top + (height * (high - Math.log10(value))) / (high - low),
  };
}

interface Props {
  readonly layers: readonly ChartLayer[];
  readonly onShow: (line: number) => void;
}

function Bars({ layers, role, onShow }: Props & { readonly role: Role }) {
  const slot = (WIDTH - MARGIN.left - MARGIN.right) / layers.length;
  const bars = layers.flatMap((layer, at) => {
    const [step, width] = layer.tensors[role] ?? [];
    return step && width ? { layer, step, width, x: MARGIN.left + slot * (at + 0.5) } : [];
  });
  if (bars.length === 0) return <p class="quiet">No layer has a quantized {role}.</p>;
  const { ticks, yOf } = scaleOver(bars.flatMap(({ step, width }) => [step, width]));
  const thickness = Math.min(18, Math.max(1, slot * 0.6));
  const widest = bars.reduce((a, b) => (b.width > a.width ? b : a));
  const named = bars.find(({ layer }) => layer.alert) ?? widest;
  return (
    <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} class="chart">
      <title>{`The step and the range of each layer's ${role}. The table below has the same numbers.`}</title>
      {ticks.map((tick) => (
        <g key={tick} transform={`translate(0 ${yOf(tick)})`}>
          <line x1={MARGIN.left} x2={WIDTH - MARGIN.right} />
          <text x={MARGIN.left - 8} dy="0.32em" text-anchor="end">
            {shown(tick)}
          </text>
        </g>
      ))}
      {bars.map(({ layer, step, width, x }) => (
        // biome-ignore lint/a11y/noStaticElementInteractions: the table below has the same links for the keyboard
        <g key={layer} class={layer.alert ? "alert" : ""} onClick={() => onShow(layer.line)}>
          <title>{`${layer.name}\nrange ${shown(width)}, step ${shown(step)}\n${layer.alert ?? ""}`}</title>
          <rect x={x - thickness / 2} y={yOf(width)} width={thickness} height={yOf(step) - yOf(width)} rx="2" />
          <circle cx={x} cy={yOf(step)} r={Math.max(1.5, thickness / 3)} />
          {layer.alert && (
            <text x={x} y={yOf(width) - 4} text-anchor="middle">
              ▲
            </text>
          )}
        </g>
      ))}
      <text class="name" x={named.x} y={yOf(named.width) - 19} text-anchor={named.x > WIDTH / 2 ? "end" : "start"}>
        {named.layer.alert ? "past a limit" : "widest"}: {named.layer.name.slice(-60)}
      </text>
      <text x={WIDTH / 2} y={HEIGHT - 4} text-anchor="middle">
        layers, in the order of the data flow →
      </text>
    </svg>
  );
}

export function RangeChart({ layers, onShow }: Props) {
  const [role, setRole] = useState<Role>("result");
  return (
    <>
      <div class="toolbar">
        <p class="quiet">Each bar runs from a tensor's step (the dot) up to the width of its range, on a log scale.</p>
        <fieldset aria-label="The tensor to chart">
          {ROLES.map((each) => (
            <label key={each}>
              <input type="radio" name="role" checked={each === role} onChange={() => setRole(each)} /> {each}
            </label>
          ))}
        </fieldset>
      </div>
      <Bars layers={layers} role={role} onShow={onShow} />
    </>
  );
}
