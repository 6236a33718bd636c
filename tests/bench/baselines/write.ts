// The least that a durable write costs: the two modules that `vote` needs, and one row.
import { Database } from "bun:sqlite";
import { writeSync } from "node:fs";

new Database("floor.db").run("PRAGMA synchronous = EXTRA; CREATE TABLE IF NOT EXISTS t (a); INSERT INTO t VALUES (1)");
writeSync(1, "written\n");
