// Lengauer and Tarjan's algorithm, without recursion. The simpler iterative one is quadratic on a ladder of early exits.
import type { Block, Region } from "../ast/operation.ts";
import { memoize } from "../collections/memoize.ts";

/** A block that the entry block reaches. */
class Node {
  readonly predecessors: Node[] = [];
  /** The earliest block with a path to this one that passes only later blocks. */
  semidominator: Node = this;
  /** The blocks whose semidominator this one is. */
  readonly semidominated: Node[] = [];
  /** Its link in the forest of finished blocks, and the block with the earliest semidominator on the way there. */
  ancestor: Node | undefined;
  best: Node = this;
  dominator: Node = this;
  /** The blocks that it dominates have the `size` numbers from `first` on. */
  first = 0;
  size = 1;

  /** `order` and `parent` are those of a depth-first search. */
  constructor(
    readonly order: number,
    readonly parent: Node | undefined,
  ) {}
}

function searchDepthFirst({ blocks: [entry] }: Region): Map<Block, Node> {
  const nodes = new Map<Block, Node>();
  const edges: [from: Node | undefined, to: Block][] = entry ? [[undefined, entry]] : [];
  for (let edge = edges.pop(); edge; edge = edges.pop()) {
    const [from, block] = edge;
    let node = nodes.get(block);
    if (!node) {
      node = new Node(nodes.size, from);
      nodes.set(block, node);
      for (const successor of block.ops.at(-1)?.successors ?? []) edges.push([node, successor]);
    }
    if (from) node.predecessors.push(from);
  }
  return nodes;
}

const semiOrder = (node: Node): number => node.semidominator.order;

/** The block with the earliest semidominator on the way up the forest. The way is shortened for the next time. */
function bestAbove(start: Node): Node {
  const way: [node: Node, ancestor: Node][] = [];
  for (let node = start; node.ancestor?.ancestor; node = node.ancestor) way.push([node, node.ancestor]);
  for (const [node, ancestor] of way.reverse()) {
    if (semiOrder(ancestor.best) < semiOrder(node.best)) node.best = ancestor.best;
    node.ancestor = ancestor.ancestor;
  }
  return start.best;
}

/** `nodes` are in the order of the search, and leave out the entry block. */
function findDominators(nodes: readonly Node[]): void {
  for (const node of nodes.toReversed()) {
    for (const predecessor of node.predecessors) {
      const best = bestAbove(predecessor);
      if (semiOrder(best) < semiOrder(node)) node.semidominator = best.semidominator;
    }
    node.semidominator.semidominated.push(node);
    node.ancestor = node.parent;
    for (const waiting of node.parent?.semidominated.splice(0) ?? []) {
      const best = bestAbove(waiting);
      waiting.dominator = semiOrder(best) < semiOrder(waiting) ? best : waiting.semidominator;
    }
  }
  for (const node of nodes) if (node.dominator !== node.semidominator) node.dominator = node.dominator.dominator;
}

function numberSubtrees(nodes: readonly Node[]): void {
  // A dominator comes before all that it dominates, so backwards each size is final when it is added.
  for (const node of nodes.toReversed()) {
    node.first = node.dominator.size;
    node.dominator.size += node.size;
  }
  for (const node of nodes) node.first += node.dominator.first;
}

const dominatorTree = memoize((region: Region): ReadonlyMap<Block, Node> => {
  const tree = searchDepthFirst(region);
  const afterEntry = [...tree.values()].slice(1);
  findDominators(afterEntry);
  numberSubtrees(afterEntry);
  return tree;
});

export const isReachable = (block: Block): boolean =>
  block === block.parent.blocks[0] || dominatorTree(block.parent).has(block);

/** Whether every path from the entry block to `later` passes `earlier`, as it does where there is no path. */
export function dominates(earlier: Block, later: Block): boolean {
  const tree = dominatorTree(later.parent);
  const [above, below] = [tree.get(earlier), tree.get(later)];
  return !below || (above !== undefined && below.first >= above.first && below.first < above.first + above.size);
}
