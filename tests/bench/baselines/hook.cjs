// The record-keeping hook, written plainly for Node.
const fs = require("node:fs");

const payload = JSON.parse(fs.readFileSync(0, "utf8"));
const line = payload.tool_input?.command ?? "";
if (line.includes("ljos")) {
  const ancestors = [];
  for (let pid = process.ppid; pid > 0; ) {
    const [, name, rest] = /\((.*)\) (.*)/s.exec(fs.readFileSync(`/proc/${pid}/stat`, "utf8"));
    const fields = rest.split(" ");
    ancestors.push(`${pid}-${fields[19]}`);
    pid = ["sh", "bash", "dash", "zsh"].includes(name) ? Number(fields[1]) : 0;
  }
  const dir = `${process.env.XDG_RUNTIME_DIR}/node-hook`;
  fs.mkdirSync(dir, { recursive: true, mode: 0o700 });
  const record = { session: payload.session_id, agent: payload.agent_id, line, ancestors };
  fs.writeFileSync(`${dir}/${payload.tool_use_id}.json`, JSON.stringify(record));
}
