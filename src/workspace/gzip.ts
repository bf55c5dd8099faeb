import { UserError } from "../diagnostics/user-error.ts";
import type { Content } from "../readers/content.ts";
import type { RandomAccess } from "../source/generated.ts";
import { errorCode } from "./file-errors.ts";
import { Spool } from "./spool.ts";

const GIGABYTE = 2 ** 30;
const MOST_EXPANDED = 2 * GIGABYTE;
const CHUNK_BYTES = 1 << 16;

export const isGzip = ({ head }: Content): boolean => head[0] === 0x1f && head[1] === 0x8b;

/** A stream reads ahead, and each chunk of an input overwrites the one before. */
function* copiesOf(chunks: Iterable<Buffer>): Generator<Buffer> {
  for (const chunk of chunks) yield Buffer.from(chunk);
}

/** What a gzip file holds. Throws a UserError where it is damaged, or as soon as it has given more than `limit` bytes. */
export async function gunzipped(content: Content, limit = MOST_EXPANDED): Promise<RandomAccess> {
  const [{ createGunzip }, { pipeline }] = await Promise.all([import("node:zlib"), import("node:stream/promises")]);
  const spool = new Spool();
  const keep = async (chunks: AsyncIterable<Buffer>) => {
    for await (const chunk of chunks) {
      if (spool.length + chunk.length > limit) return false;
      spool.add(chunk);
    }
    return true;
  };
  const expanding = createGunzip({ chunkSize: CHUNK_BYTES });
  try {
    // An error of the feed reaches `keep` too, through the stream that it destroys.
    pipeline(copiesOf(content.chunks()), expanding).catch(() => {});
    if (await keep(expanding)) return spool.finish();
  } catch (error) {
    if (!errorCode(error)?.startsWith("Z_")) throw error;
    throw new UserError(`this gzip file is cut short or damaged: ${(error as Error).message}`);
  }
  throw new UserError(
    `it expands to over ${limit / GIGABYTE} GiB, the limit for a gzip file; unpack it, and lint that`,
  );
}
