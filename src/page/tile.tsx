import { useMemo } from "preact/hooks";
import type { Tile } from "./groups.ts";
import { colourOf, counted, type Model } from "./model.ts";

const MARKS = [
  ["errors", "✖", "error"],
  ["warnings", "▲", "warning"],
  ["casts", "⇄", "cast"],
  ["collectives", "⊕", "collective"],
] as const;

/** These are common everywhere, so they do not tell one group from another. */
const ROUTINE = /broadcast|reshape|identity|readvariable/i;

interface Props {
  readonly model: Model;
  readonly tile: Tile;
  readonly isSelected: boolean;
  /** How it is joined to the tile that is pointed at. */
  readonly relation: "input" | "user" | undefined;
  /** Whether the tile after it takes its results. */
  readonly feedsNext: boolean;
  readonly onChoose: () => void;
  readonly onPoint: (tile: Tile | undefined) => void;
}

export function TileButton({ model, tile, isSelected, relation, feedsNext, onChoose, onPoint }: Props) {
  const content = useMemo(() => model.contentOf(tile), [model, tile]);
  const { types, opNames } = content;
  const { length } = tile.ops;
  const isGroup = tile.children.length > 0;
  const share = (count: number) => (types.length > 1 ? ` ${Math.round((100 * count) / length) || "<1"}%` : "");
  const telling = opNames.filter(({ name }) => !ROUTINE.test(name));
  const commonest = (telling.length > 0 ? telling : opNames)
    .slice(0, 2)
    .map(({ name }) => name.slice(name.indexOf(".") + 1));
  const severity = content.errors > 0 ? "has-error" : content.warnings > 0 ? "has-warning" : "";
  return (
    <li class={feedsNext ? "feeds-next" : ""}>
      <button
        type="button"
        class={`tile ${isGroup ? "group" : "op"} ${colourOf(types[0]?.name ?? "")} ${severity} ${relation ?? ""}`}
        aria-current={isSelected}
        title={tile.name}
        onClick={onChoose}
        onPointerEnter={() => onPoint(tile)}
        onPointerLeave={() => onPoint(undefined)}
        onFocus={() => onPoint(tile)}
        onBlur={() => onPoint(undefined)}
      >
        <span class="bar" aria-hidden="true">
          {types.map(({ name, count }) => (
            <i key={name} class={colourOf(name)} style={{ flexGrow: count }} />
          ))}
        </span>
        <strong>{tile.name}</strong>
        <span>{isGroup ? `${counted(length, "op")}: ${commonest.join(", ")}` : opNames[0]?.name}</span>
        <span>
          {types
            .slice(0, 2)
            .map(({ name, count }) => name + share(count))
            .join(", ")}
        </span>
        <span class="marks">
          {MARKS.filter(([key]) => content[key] > 0).map(([key, sign, noun]) => (
            <b key={key} class={noun}>
              {sign} {isGroup ? counted(content[key], noun) : noun}
            </b>
          ))}
        </span>
        {relation && <em>{relation === "input" ? "feeds it" : "uses it"}</em>}
      </button>
    </li>
  );
}
