import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import { CLI } from '../support/cli.js';

const PATIENCE_MS = 110_000;

/** A reply's text and its decoded pictures. */
export const readReply = ({ content, isError = false }) => ({
  isError,
  text: content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n'),
  pictures: content.flatMap((part) => (part.type === 'image' ? [Buffer.from(part.data, 'base64')] : [])),
});

/** The real client, talking to the built CLI in `cwd` for the length of the running test. */
export async function connect(cwd) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [CLI, 'mcp'],
    cwd,
    env: { ...process.env, UXRAY_PROBES: 'false' },
  });
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(transport);
  onTestFinished(() => client.close());
  const call = async (name, args = {}, options = {}) =>
    readReply(await client.callTool({ name, arguments: args }, { timeout: PATIENCE_MS, ...options }));
  return { client, call, pid: transport.pid };
}

export const cursorIn = (text) => text.match(/next_page \{"cursor":"(.+?)"\}/)?.[1];
export const fingerprintsIn = (text) =>
  Array.from(text.matchAll(/^- ([0-9a-f]{16})/gm), ([, digits]) => digits);

/** A button whose label is cut unless `width` is `auto`. */
export const cutButton = (id, label, width = '60px') =>
  `<p><button id="${id}" style="width:${width};height:44px;overflow:hidden;white-space:nowrap">${label}</button></p>`;
