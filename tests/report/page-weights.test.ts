import { expect, test } from "bun:test";
import { weightsSection } from "../../src/report/page-weights.ts";

test("a weight below zero is drawn to the left of the others, on the same scale", () => {
  const ballot = (voter, choice, weight) => ({ voter, choice, weight, blind: true, record: { ballots: 9, right: 1 } });
  const ballots = [ballot("a", "yes", 3), ballot("b", "no", -1), { ...ballot("late", "no", 0), blind: false }];
  const { markup } = weightsSection({ options: ["yes", "no"], choice: "yes", ballots });
  const bars = [...markup.matchAll(/x="([\d.]+)%" width="([\d.]+)%"/g)].map(([, x, width]) => `${x}+${width}`);
  expect(bars).toEqual(["25.0+75.0", "25.0+75.0", "0.0+25.0", "0.0+25.0"]);
});
