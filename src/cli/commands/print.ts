import { readSource, UnreadableInput } from "../../workspace/read-source.ts";

export function print(path: string): void {
  const { text, generated } = readSource(path);
  if (!generated)
    throw new UnreadableInput(path, "it is text already, and its findings have their lines in the file itself");
  process.stdout.write(text);
}
