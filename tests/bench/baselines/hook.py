# The record-keeping hook, written plainly for Python.
import json
import os
import sys

payload = json.load(sys.stdin)
line = payload.get("tool_input", {}).get("command", "")
if "ljos" in line:
    ancestors = []
    pid = os.getppid()
    while pid > 0:
        with open(f"/proc/{pid}/stat") as stat:
            head, _, rest = stat.read().rpartition(") ")
        fields = rest.split(" ")
        ancestors.append(f"{pid}-{fields[19]}")
        pid = int(fields[1]) if head.partition("(")[2] in ("sh", "bash", "dash", "zsh") else 0
    folder = os.path.join(os.environ["XDG_RUNTIME_DIR"], "python-hook")
    os.makedirs(folder, mode=0o700, exist_ok=True)
    record = {"session": payload["session_id"], "agent": payload.get("agent_id"), "line": line, "ancestors": ancestors}
    with open(os.path.join(folder, payload["tool_use_id"] + ".json"), "w") as out:
        json.dump(record, out)
