// The named values of a query or a fragment, and a record of those that could not be taken as written.
import { clamp } from "./maths.ts";
import type { TextKey } from "./texts.ts";
import { nearName, plain, readNumber, type Units } from "./typed-values.ts";

/** A text and its values. It is put into words once the language is known. */
export type Complaint = readonly [TextKey, ...(string | number)[]];

export class AddressFields<Name extends string> {
  readonly complaints: Complaint[] = [];
  private readonly values = new Map<string, string[]>();

  /** Names that resemble none of `known` belong to somebody else, such as a newsletter, and pass in silence. */
  constructor(written: string, known: readonly Name[]) {
    for (const [typed, value] of new URLSearchParams(written.replace(/^#|\?|&amp;/g, "&"))) {
      const name = plain(typed);
      const meant = name.length > 2 && nearName(name, known);
      if (known.includes(name as Name)) this.values.set(name, [...this.all(name as Name), value]);
      else if (meant) this.complaints.push(["addressMisspelt", typed, meant]);
    }
  }

  all(name: Name): string[] {
    return this.values.get(name) ?? [];
  }

  /** `parse` gives undefined for what it cannot read; `example` then shows a value that it can. */
  read<Value>(name: Name, example: string, parse: (typed: string) => Value | undefined): Value | undefined {
    const [typed, ...repeats] = this.all(name);
    if (typed === undefined) return undefined;
    if (repeats.some((other) => other !== typed)) this.complaints.push(["addressRepeated", name, typed]);
    const value = parse(typed);
    if (value === undefined && plain(typed)) this.complaints.push(["addressUnreadable", name, typed, example]);
    return value;
  }

  /** A number beyond its range is brought within it. */
  number(name: Name, example: string, least: number, most: number, units?: Units): number | undefined {
    const value = this.read(name, example, (typed) => readNumber(typed, units));
    if (value === undefined) return undefined;
    if (value < least || value > most) this.complaints.push(["addressOutOfRange", name, `${least}`, `${most}`]);
    return clamp(value, least, most);
  }
}
