import fc from "fast-check";
import { expect, test } from "vitest";
import { valueName } from "../scan/value-name.ts";
import { NamedValues } from "./named-values.ts";

test("it answers as a map would, whatever the names and their order", () => {
  const name = fc
    .tuple(
      fc.constantFrom("%", "%arg", "%cst_", "%0"),
      fc.oneof(fc.nat(5), fc.nat(200), fc.nat()),
      fc.constantFrom("", "", "#0", "#1", "x"),
    )
    .map((parts) => valueName(parts.join(""), 0, 0));
  const property = fc.property(fc.array(name, { size: "large" }), (names) => {
    const [values, map] = [new NamedValues(), new Map()];
    for (const each of names) {
      expect(values.get(each)).toBe(map.get(each.key));
      map.set(each.key, { name: each.name });
      values.set(each, map.get(each.key));
    }
    for (const each of names) expect(values.get(each)).toBe(map.get(each.key));
  });
  fc.assert(property, { seed: 1 });
});
