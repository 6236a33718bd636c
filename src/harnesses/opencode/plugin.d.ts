// plugin.js runs inside opencode. ljos imports it as text, to write it there.
declare const source: string;
export default source;
