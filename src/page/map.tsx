import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { firstViewOf, pathTo, type Tile } from "./groups.ts";
import { colourOf, counted, type Model } from "./model.ts";
import { OpDetails, OpList } from "./op-details.tsx";
import { TileButton } from "./tile.tsx";

/** For each tile of a view, the others that it takes results from. */
function inputsAmong(tiles: readonly Tile[], model: Model): Map<Tile, Set<Tile | undefined>> {
  const holders = new Map(tiles.flatMap((tile) => tile.ops.map((op) => [op, tile] as const)));
  const inputsOf = ({ ops }: Tile) => new Set(ops.flatMap((op) => model.inputsOf(op)).map((op) => holders.get(op)));
  return new Map(tiles.map((tile) => [tile, inputsOf(tile)]));
}

function Legend({ model }: { readonly model: Model }) {
  const { types } = useMemo(() => model.contentOf(model.root), [model]);
  return (
    <ul class="legend" aria-label="Element types">
      {types.slice(0, 10).map(({ name, count }) => (
        <li key={name}>
          <i class={colourOf(name)} /> {name} <span class="quiet">{counted(count, "op")}</span>
        </li>
      ))}
    </ul>
  );
}

/** Each choice is a new object, so that choosing the same op again brings it back into view. */
export type Selection = { readonly op: number } | undefined;

interface Props {
  readonly model: Model;
  readonly selection: Selection;
  readonly onSelect: (op: number | undefined) => void;
}

export function ModelMap({ model, selection, onSelect }: Props) {
  const [opened, setOpened] = useState<Tile>();
  const [pointed, setPointed] = useState<Tile>();
  const [query, setQuery] = useState("");
  const list = useRef<HTMLOListElement>(null);
  const selected = selection && model.leaves[selection.op];
  const view = selected?.parent ?? opened ?? firstViewOf(model.root);
  const inputs = useMemo(() => inputsAmong(view.children, model), [view, model]);
  const found = useMemo(() => (query.trim() ? model.search(query) : undefined), [query, model]);

  // The keyboard follows the view, since the tile that had the focus is gone.
  useLayoutEffect(() => {
    if (!selection && !opened) return;
    const tile = list.current?.querySelector<HTMLElement>(selection ? '[aria-current="true"]' : "button");
    tile?.focus({ preventScroll: true });
    tile?.scrollIntoView({ block: "nearest" });
  }, [selection, opened]);

  function open(tile: Tile | undefined) {
    if (!tile) return;
    onSelect(undefined);
    setOpened(tile);
  }

  const centre = pointed?.parent === view ? pointed : selected;
  function relationOf(tile: Tile) {
    if (!centre || tile === centre) return undefined;
    if (inputs.get(centre)?.has(tile)) return "input";
    return inputs.get(tile)?.has(centre) ? "user" : undefined;
  }

  if (model.root.ops.length === 0) return <p class="quiet">This module has no op that computes.</p>;
  return (
    <>
      <div class="toolbar">
        <Legend model={model} />
        <input
          type="search"
          aria-label="Search the map"
          placeholder="Search layers, ops and types"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
          onKeyUp={({ key }) => key === "Enter" && found?.length && onSelect(found[0])}
        />
      </div>
      {found && (
        <div class="found">
          <p role="status">Found {counted(found.length, "op")}</p>
          {found.length > 0 && <OpList model={model} ops={found} onSelect={onSelect} />}
        </div>
      )}
      <nav class="crumbs" aria-label="Groups around this view">
        {pathTo(view).map((tile) => (
          <button key={tile} type="button" class="link" aria-current={tile === view} onClick={() => open(tile)}>
            {tile.name}
          </button>
        ))}
      </nav>
      <ol class="tiles" ref={list} onKeyDown={(event) => event.key === "Escape" && open(view.parent)}>
        {view.children.map((tile, at) => (
          <TileButton
            key={tile}
            model={model}
            tile={tile}
            isSelected={tile === selected}
            relation={relationOf(tile)}
            feedsNext={inputs.get(view.children[at + 1] ?? view)?.has(tile) ?? false}
            onChoose={() => (tile.children.length > 0 ? open(tile) : onSelect(tile.ops[0]))}
            onPoint={setPointed}
          />
        ))}
      </ol>
      {selection && <OpDetails model={model} op={selection.op} onSelect={onSelect} />}
    </>
  );
}
