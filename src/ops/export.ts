import { lookAtAll } from "../decisions/blindness.ts";
import { formatRecords } from "../exchange/format.ts";
import { spool } from "../exchange/spool.ts";
import type { Caller } from "../identity/caller.ts";
import type { Decision } from "../store/decisions.ts";
import { RECORD_TYPES, type RecordType, recordsOf, type StoredRecord } from "../store/records.ts";
import { plural } from "../system/text.ts";
import type { Context } from "./context.ts";

/** An absence's reason can quote the answer that was refused. */
const REVEALING: readonly RecordType[] = ["ballot", "withdrawal", "look", "absence"];

/** The whole record as this caller may see it, which counts as a look at each open decision. */
export function exportRecord({ caller, note }: Context): Iterable<Uint8Array> {
  return lookAtAll(caller, (sealed) => {
    if (sealed.length > 0) {
      note(`Left out the ballots on ${plural(sealed.length, "open decision")}: they are sealed until you have cast.`);
    }
    return spool(formatRecords(visibleRecords(caller, sealed)));
  });
}

function* visibleRecords(caller: Caller, sealed: readonly Decision[]): Generator<StoredRecord> {
  const ids = new Set<unknown>(sealed.map(({ id }) => id));
  const firstFiled = sealed.reduce((first, { at }) => Math.min(first, at), Number.POSITIVE_INFINITY);
  // A lesson written since then may tell how its persona voted.
  const isHidden = ({ type, decision, persona, at }: StoredRecord): boolean =>
    type === "lesson"
      ? Number(at) >= firstFiled && [caller, ...caller.rivals].some((voice) => voice.persona !== persona)
      : REVEALING.includes(type) && ids.has(decision);
  for (const type of RECORD_TYPES) {
    for (const record of recordsOf(type)) if (!isHidden(record)) yield record;
  }
}
