// The process of a StandIn. It starts what it is told to, so that hooks and commands have it as their ancestor.
process.on("message", async ({ id, argv, env, stdin }) => {
  const child = Bun.spawn(argv, {
    env: { ...process.env, ...env },
    stdin: stdin === undefined ? "ignore" : new Blob([stdin]),
    stdout: "pipe",
    stderr: "pipe",
  });
  const [code, stdout, stderr] = await Promise.all([child.exited, child.stdout.text(), child.stderr.text()]);
  process.send?.({ id, code, stdout, stderr });
});
process.on("disconnect", () => process.exit());
