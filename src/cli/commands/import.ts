import { importRecord } from "../../ops/import.ts";
import { defineCommand } from "../command.ts";
import { describeRecords } from "../record-text.ts";

export const command = defineCommand({
  description: "Add an export to this store",
  details: "It is all or nothing, and what the store already has is passed over.",
  examples: ["ljos import record.jsonl", "ssh laptop ljos export | ljos import -"],
  args: { file: { type: "positional", required: true, description: "What `ljos export` wrote; - reads stdin" } },
  async run({ file }, { caller }) {
    const added = importRecord(caller, file);
    return { data: added, text: `Imported ${describeRecords(added)}.` };
  },
});
