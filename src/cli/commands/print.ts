import { type Content, chunksIn } from "../../readers/content.ts";
import { readMlir } from "../../readers/read-mlir.ts";
import { readInput, UnreadableInput } from "../../workspace/read-source.ts";
import { writeOut } from "../output.ts";

export async function print(path: string): Promise<void> {
  let content: Content | undefined;
  const { text, generated, hasGaps } = await readInput(path, (opened) => {
    content = opened;
    return readMlir(opened);
  });
  if (!generated)
    throw new UnreadableInput(path, "it is text already, and its findings have their lines in the file itself");
  // Text that was packed is printed with the payloads that reading it cut out.
  for (const piece of hasGaps && content ? chunksIn(content.randomAccess()) : [text]) await writeOut(piece);
}
