// The whole public API. This file is shipped unchanged, and the compiler checks index.ts against it.

/** One finding, as in the JSON report. Lines and columns start at 1, and the end column is exclusive. */
export interface Finding {
  /** Such as `quant/bias-scale`. */
  readonly rule: string;
  readonly severity: "error" | "warning" | "note";
  readonly message: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
  readonly notes: readonly { readonly message: string; readonly line?: number; readonly column?: number }[];
  /** What to change. */
  readonly help?: string;
  /** The layer and the line of the user's own code, from `loc(...)`. */
  readonly origin?: {
    readonly name?: string;
    readonly file?: string;
    readonly line?: number;
    /** In a .tflite file: the node number that the interpreter's errors use, and its builtin, such as `CONV_2D`. */
    readonly node?: number;
    readonly operator?: string;
    /** Absent in the first subgraph. */
    readonly subgraph?: number;
  };
  /** The edits that mend it. They ascend, do not overlap, and all refer to the text as it was linted. */
  readonly fix?: {
    /** An unsafe fix may change what is computed. */
    readonly safety: "safe" | "unsafe";
    readonly message: string;
    readonly edits: readonly {
      readonly line: number;
      readonly column: number;
      readonly endLine: number;
      readonly endColumn: number;
      readonly text: string;
    }[];
  };
}

type Level = "off" | "note" | "warning" | "error";

/** These mean what they do in mlir-lint.json. */
interface Settings {
  readonly preset?: "recommended" | "verifier";
  readonly targets?: readonly (
    | "cpu"
    | "gpu"
    | "xla"
    | "tpu"
    | "tflite"
    | "tflite-micro"
    | "tflite-int8"
    | "quantize"
    | "dlpack"
    | "train"
  )[];
  readonly rules?: Readonly<
    Record<
      string,
      Level | { readonly severity?: Level; readonly options?: Readonly<Record<string, number | readonly string[]>> }
    >
  >;
  readonly bans?: { readonly types?: readonly string[]; readonly ops?: readonly string[] };
  readonly splitInputFile?: boolean;
}

interface Report {
  readonly diagnostics: readonly Finding[];
  /** `unread` ops are in an unknown syntax, and `unchecked` ones in no table. */
  readonly coverage: {
    readonly ops: number;
    readonly unread: number;
    readonly unchecked: number;
    readonly uncheckedOnTarget?: Readonly<Record<string, number>>;
    /** The ops that the other fields count, by name. */
    readonly uncheckedOps: Readonly<Record<string, number>>;
  };
}

/** Lints MLIR text. It reads no config file, and throws on wrong settings. */
export function lintText(text: string, settings?: Settings): Report;

/**
 * Lints files, folders and globs as the command does, each under its nearest mlir-lint.json, which the settings
 * override. `config` names another config file, or is false for none. A file that cannot be read gets an
 * `input/unreadable` finding. Rejects on wrong settings, and where there is no input.
 * A binary file, such as a .tflite model, has `generated`: its positions are in the text of `mlir-lint print`.
 */
export function lintFiles(
  paths: readonly string[],
  settings?: Settings & { readonly config?: string | false; readonly extensions?: readonly string[] },
): Promise<(Report & { readonly path: string; readonly generated?: true })[]>;
