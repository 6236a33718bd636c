/** A line of a status report. Any `no` makes the command exit 1, and its detail names the fix. */
export interface StatusRow {
  status: "ok" | "warn" | "no";
  name: string;
  detail: string;
}
