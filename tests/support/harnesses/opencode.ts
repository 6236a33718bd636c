import { chatCompletions } from "./chat-completions.ts";
import { type Driver, EDITED, editJson } from "./driver.ts";

/**
 * It has no trust step and no first-run dialog, and by default prompts only for paths outside its folder. It takes
 * several seconds to start. Its models here are `mock/mock` and `mock/other`, which has a price.
 */
export const opencode: Driver = {
  api: chatCompletions,
  tools: {
    shell: (command, input) => ({ tool: "bash", input: { command, description: "a step", ...input } }),
    mcp: (server, name, input) => ({ tool: `${server}_${name}`, input }),
    edit: (filePath) => ({ tool: "write", input: { filePath, content: EDITED } }),
    read: (filePath) => ({ tool: "read", input: { filePath } }),
    spawn: (type, prompt, input) => ({
      tool: "task",
      input: { description: type, subagent_type: type, prompt, ...input },
    }),
  },

  prepare(box, url) {
    for (const feature of ["AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "SHARE"]) {
      box.env[`OPENCODE_DISABLE_${feature}`] = "1";
    }
    // It tries to install its plugin package at every start, and carries on when that is not found.
    box.env.npm_config_registry = url;
    const options = { baseURL: `${url}/v1`, apiKey: "dummy" };
    const models = { mock: {}, other: { cost: { input: 10, output: 50 } } };
    editJson(box, ".config/opencode/opencode.json", (config) =>
      Object.assign(config, {
        // Without this key, opencode rewrites the file to add it.
        $schema: "https://opencode.ai/config.json",
        model: "mock/mock",
        enabled_providers: ["mock"],
        provider: { mock: { npm: "@ai-sdk/openai-compatible", options, models } },
      }),
    );
  },

  trustFolder() {},

  args: (prompt) => ["run", "--format", "json", prompt],
};
