import fc from "fast-check";
import { expect, test } from "vitest";
import { composed, editedText } from "./edit.ts";

const picks = fc.array(fc.tuple(fc.nat(4), fc.nat(3), fc.string({ maxLength: 4 })), { maxLength: 8 });

function editsIn(text, picked) {
  let end = 0;
  return picked.flatMap(([skipped, length, inserted]) => {
    const span = { start: end + skipped + 1, end: end + skipped + 1 + length };
    end = span.end;
    return end <= text.length ? [{ span, text: inserted }] : [];
  });
}

test("composed edits do to the first text what their rounds did in turn", () => {
  const original = "abcdefghijklmnopqrstuvwxyz0123456789";
  fc.assert(
    fc.property(fc.array(picks, { maxLength: 4 }), (rounds) => {
      let [text, all] = [original, []];
      for (const picked of rounds) {
        const edits = editsIn(text, picked);
        all = composed(all, text, edits);
        text = editedText(text, edits);
      }
      expect(editedText(original, all)).toBe(text);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
