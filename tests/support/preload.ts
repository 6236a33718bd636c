import { afterEach, setDefaultTimeout } from "bun:test";
import { removeSandboxes } from "./sandbox.ts";

// Tests wait on conditions. This only ends one that would otherwise hang.
// Bun applies it to the first file alone, so a run of several files needs --timeout, as in package.json.
setDefaultTimeout(180_000);
afterEach(removeSandboxes);
