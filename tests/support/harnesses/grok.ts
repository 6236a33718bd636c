import { chatCompletions } from "./chat-completions.ts";
import { addTable, type Driver, EDITED } from "./driver.ts";

/**
 * In a terminal it asks for trust only where the folder holds configuration or instruction files, so not in a persona's
 * home. Headless, a call that would prompt cancels the whole turn, with exit 0; spawning needs the allow rule `Task`.
 */
export const grok: Driver = {
  api: chatCompletions,
  tools: {
    shell: (command, input) => ({ tool: "run_terminal_command", input: { command, description: "a step", ...input } }),
    mcp: (server, name, input) => ({ tool: "use_tool", input: { tool_name: `${server}__${name}`, tool_input: input } }),
    edit: (file_path) => ({ tool: "write", input: { file_path, content: EDITED } }),
    read: (target_file) => ({ tool: "read_file", input: { target_file } }),
    spawn: (type, prompt, input) => ({
      tool: "spawn_subagent",
      input: { description: type, subagent_type: type, prompt, background: false, ...input },
    }),
  },

  prepare(box, url) {
    Object.assign(box.env, {
      XAI_API_KEY: "dummy",
      GROK_DEFAULT_MODEL: "mock",
      GROK_MODELS_BASE_URL: `${url}/v1`,
      GROK_XAI_API_BASE_URL: `${url}/v1`,
      GROK_CLI_CHAT_PROXY_BASE_URL: `${url}/v1`,
      GROK_TELEMETRY_ENABLED: "0",
      GROK_TELEMETRY_TRACE_UPLOAD: "0",
      GROK_TELEMETRY_MIXPANEL_ENABLED: "0",
      GROK_ERROR_REPORTING: "0",
      GROK_FEEDBACK_ENABLED: "0",
      // Each of these asks the model something beside the conversation, with the same tools on offer.
      GROK_TURN_SUMMARY: "0",
      GROK_TITLE_REFRESH: "0",
      GROK_SESSION_RECAP: "0",
      GROK_PROMPT_SUGGESTIONS: "0",
      GROK_DISABLE_AUTOUPDATER: "1",
    });
  },

  trustFolder(box, dir) {
    addTable(box, ".grok/trusted_folders.toml", `folders.${JSON.stringify(dir)}`, "trusted = true");
  },

  args: (prompt) => ["-p", prompt, "--output-format", "json"],
};
