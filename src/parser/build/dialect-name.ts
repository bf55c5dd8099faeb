const MNEMONIC = /^("?)([A-Za-z_][\w.]*)/;

/**
 * Splits `#dialect.name<body>`, `#dialect<name body>` or `#dialect<"name<body>">` into name and body.
 * Types with `!` work alike.
 */
export function dialectName(image: string, written: string | undefined): { name: string; body: string } {
  const name = image.slice(1);
  const body = written?.trim() ?? "";
  const [head = "", quote = "", mnemonic] = (name.includes(".") ? undefined : MNEMONIC.exec(body)) ?? [];
  if (mnemonic === undefined || !body.endsWith(quote)) return { name, body };
  const rest = body.slice(head.length, body.length - quote.length).trim();
  const bracketed = rest.startsWith("<") && rest.endsWith(">");
  return { name: `${name}.${mnemonic}`, body: bracketed ? rest.slice(1, -1).trim() : rest };
}
