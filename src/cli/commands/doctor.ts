import { doctor } from "../../ops/doctor.ts";
import type { StatusRow } from "../../system/status.ts";
import { plural } from "../../system/text.ts";
import { defineCommand } from "../command.ts";
import { statusOutput } from "../layout.ts";

export const command = defineCommand({
  description: "Check the store, the config and each harness's set-up",
  details: "It shows what needs attention, each with its fix. Any `no` makes it exit 1. --json holds every row.",
  examples: ["ljos doctor", "ljos doctor --all"],
  args: { all: { type: "boolean", description: "Show every row" } },
  async run({ all }) {
    const rows = await doctor();
    const problems = rows.filter(({ status }) => status !== "ok");
    const passed = plural(rows.length - problems.length, problems.length > 0 ? "other check" : "check");
    const rest: StatusRow = { status: "ok", name: "ljos", detail: `${passed} passed; --all shows them` };
    return statusOutput(all ? rows : [...problems, rest], { rows });
  },
});
