import { ownCopy } from "./own-copy.ts";

interface Results<Key, Result> {
  get(key: Key): Result | undefined;
  has(key: Key): boolean;
  set(key: Key, result: Result): unknown;
}

function remembering<Key, Result>(results: Results<Key, Result>, compute: (key: Key) => Result): (key: Key) => Result {
  return (key) => {
    const known = results.get(key);
    if (known !== undefined || results.has(key)) return known as Result;
    const result = compute(key);
    results.set(key, result);
    return result;
  };
}

/** Computes the result for each name once, and keeps it. It never keeps the text that a name was cut from. */
export function cached<Result>(compute: (name: string) => Result): (name: string) => Result {
  const results = new Map<string, Result>();
  const resultOf = remembering(results, compute);
  return (name) => results.get(name) ?? resultOf(results.has(name) ? name : ownCopy(name));
}

/** Computes the result for each node of a tree once. The results are garbage-collected with the tree. */
export const memoize = <Node extends object, Result>(compute: (node: Node) => Result) =>
  remembering(new WeakMap<Node, Result>(), compute);

/** `memoize` for a function of two nodes. A result is kept as long as both are. */
export function memoizePairs<First extends object, Second extends object, Result>(
  compute: (first: First, second: Second) => Result,
): (first: First, second: Second) => Result {
  const withFirst = memoize((first: First) => memoize((second: Second) => compute(first, second)));
  return (first, second) => withFirst(first)(second);
}

const NO_RESULTS: readonly never[] = [];

/**
 * Computes each node's result from the results of its dependencies, once, and without recursion. A dependency that
 * closes a cycle contributes undefined. `isPlain` marks nodes that have no dependencies and a cheap result. Most
 * queries are about such nodes, and their results are not cached.
 */
export function memoizeOverGraph<Node extends object, Result>(
  dependenciesOf: (node: Node) => readonly Node[],
  combine: (node: Node, results: readonly (Result | undefined)[]) => Result | undefined,
  isPlain: (node: Node) => boolean = () => false,
): (node: Node | undefined) => Result | undefined {
  const results = new WeakMap<Node, Result | undefined>();
  const enter = (node: Node) => {
    const frame = { node, dependencies: dependenciesOf(node), next: 0 };
    results.set(node, undefined);
    return frame;
  };
  return (start) => {
    if (!start) return undefined;
    if (isPlain(start)) return combine(start, NO_RESULTS);
    if (results.has(start)) return results.get(start);
    const stack = [enter(start)];
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const dependency = top.dependencies[top.next++];
      if (!dependency) {
        const known = top.dependencies.map((each) => results.get(each));
        results.set(top.node, combine(top.node, known));
        stack.pop();
      } else if (!results.has(dependency)) stack.push(enter(dependency));
    }
    return results.get(start);
  };
}
