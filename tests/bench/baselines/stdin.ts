await Bun.stdin.text();

export {};
