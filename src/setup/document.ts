// A settings file being edited in memory. It notes what it had to make, so that it can later be left as it was found.
import type { SettingsFile } from "../harnesses/installation.ts";
import { failed, LjosError, messageOf } from "../system/errors.ts";
import { readText } from "../system/files.ts";
import { isObject, type JsonObject } from "../system/json.ts";
import { shortPath } from "../system/paths.ts";
import type { FileReceipt } from "./receipt.ts";
import { jsonSyntax } from "./syntax/json.ts";
import { type Path, type Syntax, splice, valueAt } from "./syntax/syntax.ts";
import { tomlSyntax } from "./syntax/toml.ts";

const SYNTAXES: Record<SettingsFile["syntax"], Syntax> = {
  json: jsonSyntax({ disallowComments: true }),
  commented: jsonSyntax({}),
  jsonc: jsonSyntax({ allowTrailingComma: true }),
  toml: tomlSyntax,
};

export class SettingsDocument {
  /** The file as it is on disk; nothing when there is none. */
  readonly original: string | undefined;
  private readonly syntax: Syntax;
  private readonly bom: string;
  private text = "";
  private root: JsonObject = {};
  private isEdited = false;

  constructor(
    private readonly file: SettingsFile,
    readonly receipt: FileReceipt,
  ) {
    this.original = readText(file.path, true);
    this.syntax = SYNTAXES[file.syntax];
    this.bom = this.original?.startsWith("\ufeff") ? "\ufeff" : "";
    const text = this.original?.slice(this.bom.length) ?? "";
    this.load(() => (text.trim() ? text : this.syntax.empty));
  }

  /** What the file should hold now; nothing when it should not be there. */
  get result(): string | undefined {
    if (!this.isEdited) return this.original;
    const { was } = this.receipt;
    const isBare = this.text.trim() === this.syntax.empty.trim();
    return isBare && was !== undefined ? (was ?? undefined) : this.bom + this.text;
  }

  get(at: Path): unknown {
    return valueAt(this.root, at);
  }

  /** The items of a list, or none when it is absent. */
  list(at: Path): unknown[] {
    const value = this.get(at);
    return Array.isArray(value) ? value : [];
  }

  /** Adds a key or a list's next item, and whatever is missing above it. */
  add(at: Path, value: unknown): void {
    const above = at.slice(0, -1);
    const parent = this.get(above);
    const key = at.at(-1) ?? "";
    if (parent === undefined) {
      const isNew = (path: Path): boolean => this.get(path) === undefined;
      // TOML needs no table above a table, so the new branch goes in whole.
      const depth = at.findIndex((_, index) => isNew(at.slice(0, index + 1)));
      for (let end = depth + 1; end < at.length; end++) this.note(at.slice(0, end), null);
      const isImplied = this.syntax === tomlSyntax && isObject(value);
      if (isImplied) this.edit((text) => this.syntax.add(text, at, value));
      else this.add(above, typeof key === "number" ? [value] : { [key]: value });
      return;
    }
    if (typeof key === "number" ? !Array.isArray(parent) : !isObject(parent)) {
      throw this.refusal(`${above.join(".")} is not ${typeof key === "number" ? "a list" : "an object"}`);
    }
    this.edit((text) => {
      const range = isEmpty(parent) ? this.syntax.rangeOf(text, above) : undefined;
      if (range) this.note(above, text.slice(...range));
      return this.syntax.add(text, at, value);
    });
  }

  set(at: Path, value: unknown): void {
    if (this.get(at) === undefined) this.add(at, value);
    else this.edit((text) => this.syntax.replace(text, at, value));
  }

  remove(at: Path): void {
    this.edit((text) => this.syntax.remove(text, at));
  }

  /** Gives a file that holds nothing the keys that its harness expects. */
  addSkeleton(): void {
    if (!isEmpty(this.root)) return;
    if (!this.original?.trim()) this.receipt.was = this.original ?? null;
    for (const [key, value] of Object.entries(this.file.skeleton ?? {})) this.add([key], value);
  }

  /** Puts back as it was whatever ljos made or filled, and is empty again. */
  tidy(): void {
    for (const { at, was } of this.receipt.filled.toSorted((a, b) => b.at.length - a.at.length)) {
      const { skeleton = {} } = this.file;
      if (at.length === 0 && Bun.deepEquals(this.root, skeleton)) for (const key in skeleton) this.remove([key]);
      if (!isEmpty(this.get(at))) continue;
      const range = this.syntax.rangeOf(this.text, at);
      if (was === null) this.remove(at);
      else if (range && squeeze(this.text.slice(...range)) === squeeze(was))
        this.edit((text) => splice(text, range, was));
    }
  }

  private note(at: Path, was: string | null): void {
    const { filled } = this.receipt;
    if (!filled.some((other) => Bun.deepEquals(other.at, at))) filled.push({ at, was });
  }

  private edit(change: (text: string) => string): void {
    this.load(() => change(this.text));
    this.isEdited = true;
  }

  /** Every edit is parsed again, so none can leave a file that does not. */
  private load(make: () => string): void {
    try {
      this.text = make();
      this.root = this.syntax.parse(this.text);
    } catch (error) {
      throw error instanceof LjosError ? error : this.refusal(messageOf(error));
    }
  }

  private refusal(cause: string): Error {
    return failed(`${shortPath(this.file.path)} does not parse (${cause}), and was left alone. Mend it and try again.`);
  }
}

const isEmpty = (value: unknown): boolean =>
  (isObject(value) || Array.isArray(value)) && Object.keys(value).length === 0;

const squeeze = (text: string): string => text.replace(/\s/g, "");
