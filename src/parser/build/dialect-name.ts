const MNEMONIC = /^\s*("?)([A-Za-z_][\w.]*)\s*(.*?)\1\s*$/s;

/**
 * Splits `#dialect.name<body>`, `#dialect<name body>` or `#dialect<"name<body>">` into name and body.
 * Types with `!` work alike.
 */
export function dialectName(image: string, written: string | undefined): { name: string; body: string } {
  const name = image.slice(1);
  const [, , mnemonic, rest = ""] = (name.includes(".") ? undefined : MNEMONIC.exec(written ?? "")) ?? [];
  if (mnemonic === undefined) return { name, body: written?.trim() ?? "" };
  const bracketed = rest.startsWith("<") && rest.endsWith(">");
  return { name: `${name}.${mnemonic}`, body: bracketed ? rest.slice(1, -1).trim() : rest };
}
