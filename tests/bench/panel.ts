import { BINARY, Sandbox } from "../support/sandbox.ts";
import { interleave, type Row, timed, timeRow } from "./frame.ts";

export async function bench(): Promise<Row[]> {
  const box = new Sandbox();
  box.program("slow", `sleep 1; echo '{"choice": "yes", "why": "Fine."}'`);
  box.write(".config/ljos/harnesses.toml", '[[harness]]\nname = "slow"\nheadless = ["slow"]\n');
  const names = Array.from({ length: 9 }, (_, index) => `p${index}`);
  for (const name of names) await box.ok(["persona", name, "--view", "Looks.", "--runner", "slow"]);
  const panel = (count: number) => () =>
    timed(box, [BINARY, "panel", "Ship it?", "--with", names.slice(0, count).join()]);
  const { one, nine } = await interleave({ one: panel(1), nine: panel(9) }, 5);
  return [timeRow("a panel of nine personas that take 1 s each, against one", nine, one, 1.3)];
}
