// A settings file being edited in memory. It notes what it had to make, so that it can later be left as it was found.
import { lstatSync } from "node:fs";
import type { SettingsFile } from "../harnesses/installation.ts";
import { failed, messageOf } from "../system/errors.ts";
import { readText } from "../system/files.ts";
import { isObject, type JsonObject, parseObject } from "../system/json.ts";
import { shortPath } from "../system/paths.ts";
import type { FileReceipt } from "./receipt.ts";
import { jsonSyntax } from "./syntax/json.ts";
import { type Path, type Syntax, splice, valueAt } from "./syntax/syntax.ts";
import { tomlSyntax } from "./syntax/toml.ts";

const SYNTAXES: Record<SettingsFile["syntax"], Syntax> = {
  json: jsonSyntax({}),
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
    if (!isBare || was === undefined) return this.bom + this.text;
    // A link is the user's, even to a file that ljos made.
    return was ?? (lstatSync(this.file.path, { throwIfNoEntry: false })?.isSymbolicLink() ? this.text : undefined);
  }

  /** What the file holds that keeps its harness from reading it. */
  get flaws(): string[] {
    return (this.file.breaksOn ?? []).filter((flaw) => (flaw === "comments" ? !parseObject(this.text) : this.bom));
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
      this.note(above, null);
      if (this.syntax.removeBareHeader && isObject(value)) this.edit((text) => this.syntax.add(text, at, value));
      else this.add(above, typeof key === "number" ? [value] : { [key]: value });
      return;
    }
    if (typeof key === "number" ? !Array.isArray(parent) : !isObject(parent)) {
      const kind = typeof key === "number" ? "a list" : "a set of keys";
      throw this.refusal(`has ${above.join(".")} as something other than ${kind}`);
    }
    this.edit((text) => {
      const range = this.syntax.rangeOf(text, above);
      if (!range || isEmpty(parent)) this.note(above, range ? text.slice(...range) : null);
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
    const { skeleton = {} } = this.file;
    for (const { at, was } of this.receipt.filled.toSorted((a, b) => b.at.length - a.at.length)) {
      if (at.length === 0 && Bun.deepEquals(this.root, skeleton)) for (const key in skeleton) this.remove([key]);
      const isUnused = isEmpty(this.get(at));
      if (was !== null && isUnused) this.edit((text) => this.respace(text, at, was));
      else if (isUnused) this.remove(at);
      else if (was === null) this.edit((text) => this.syntax.removeBareHeader?.(text, at) ?? text);
    }
  }

  /** Gives an empty value its old spacing, unless someone has put a comment in it since. */
  private respace(text: string, at: Path, was: string): string {
    const range = this.syntax.rangeOf(text, at);
    return range && squeeze(text.slice(...range)) === squeeze(was) ? splice(text, range, was) : text;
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
      throw this.refusal(`does not parse (${messageOf(error)})`);
    }
  }

  private refusal(cause: string): Error {
    return failed(`${shortPath(this.file.path)} ${cause}, and was left alone. Mend it and try again.`);
  }
}

const isEmpty = (value: unknown): boolean =>
  (isObject(value) || Array.isArray(value)) && Object.keys(value).length === 0;

const squeeze = (text: string): string => text.replace(/\s/g, "");
