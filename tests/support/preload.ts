import { afterEach, setDefaultTimeout } from "bun:test";
import { removeSandboxes } from "./sandbox.ts";

// Tests wait on conditions. This only ends one that would otherwise hang.
setDefaultTimeout(180_000);
afterEach(removeSandboxes);
