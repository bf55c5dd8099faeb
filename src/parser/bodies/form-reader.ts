import type { Attribute } from "../../ast/attributes.ts";
import { dialectOf } from "../../ast/navigation.ts";
import { type Slip, slipSearch } from "../../diagnostics/slips.ts";
import { type BodyForm, bodyFormOf, type FieldsForm, type ValueForm } from "../../dialects/body-forms.ts";
import type { Span } from "../../source/span.ts";
import { readIntegerOrBoolean } from "../format/attribute-spelling.ts";
import type { OpReader } from "../op-reader.ts";

/** Ends the reading of a body at a field that the table lacks, since the form of its value is not known. */
export class UnknownField {
  constructor(
    readonly attribute: string,
    readonly slip: Slip,
  ) {}
}

/** Reads the `<…>` of a dialect's attribute by its form. It builds nothing, and throws where the text departs from it. */
export class FormReader {
  constructor(
    private readonly reader: OpReader,
    private readonly nextSpan: () => Span,
  ) {}

  body(name: string, form: BodyForm | undefined): void {
    const { reader } = this;
    if (!reader.at("<")) reader.expect("<");
    if (typeof form !== "object" || ("fields" in form && form.after && reader.peek(2).text !== form.after))
      reader.balanced();
    else if ("list" in form) reader.bracketed("<", () => this.value(name, form.list));
    else {
      reader.expect("<");
      if ("fields" in form) this.fields(name, form);
      else this.items(name, form.items);
      reader.expect(">");
    }
  }

  private items(name: string, items: readonly ValueForm[]): void {
    for (const [at, item] of items.entries()) {
      if (at > 0) this.reader.expect(",");
      this.value(name, item);
    }
  }

  private fields(name: string, { fields, required, after }: FieldsForm): void {
    const { reader } = this;
    const seen = new Set<string>();
    const asFields = `#${name} must list its fields as \`name = value\`, with commas between them`;
    if (after) reader.expect(after);
    // Upstream's hand-written parsers, whose fields are all optional, take a comma after the last.
    do {
      if (!required && reader.at(">")) break;
      const { kind, text: field } = reader.peek();
      if (kind !== "keyword") reader.fail(asFields);
      const form = Object.hasOwn(fields, field) ? fields[field] : undefined;
      if (seen.has(field)) reader.fail(`#${name} sets ${field} twice`);
      const span = this.nextSpan();
      reader.keyword();
      reader.expect("=");
      if (!form) throw new UnknownField(name, { span, written: field, meant: slipSearch(Object.keys(fields))(field) });
      seen.add(field);
      this.value(name, form);
    } while (reader.accept(","));
    if (!reader.at(">")) reader.fail(asFields);
    const missing = required?.find((field) => !seen.has(field));
    if (missing) reader.fail(`#${name} lacks its field ${missing}`);
  }

  private attributeOf(name: string, wanted: Attribute["kind"]): void {
    const { kind } = this.reader.attribute();
    if (kind !== wanted && kind !== "unknown") this.reader.reject(`#${name} lacks its ${wanted}`);
  }

  private value(name: string, form: ValueForm): unknown {
    const { reader } = this;
    if (form.startsWith("[")) return reader.bracketed("[", () => this.value(name, form.slice(1, -1) as ValueForm));
    if (form.startsWith("#") && reader.at("<")) {
      const inner = `${dialectOf(name)}.${form.slice(1)}`;
      return this.body(inner, bodyFormOf("attributes", inner));
    }
    switch (form) {
      case "integer":
        return readIntegerOrBoolean(reader);
      case "size":
        return reader.accept("?") || readIntegerOrBoolean(reader);
      case "string":
        return reader.string();
      case "symbol":
        return reader.accept('""') || this.attributeOf(name, form);
      case "dictionary":
        return this.attributeOf(name, form);
      case "type":
        return reader.type();
      case "sub-axis":
        return reader.at("(") ? [reader.bracketed("(", () => reader.integer()), reader.integer()] : reader.attribute();
      default:
        return reader.attribute();
    }
  }
}
