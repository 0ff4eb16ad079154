// Stands in for mobile-mcp, with an app that has one screen for each tab of the scenario.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { dir, hang, log, scenario } from './shared.mjs';

const { screens, replies = {}, isOld, without, loadingLooks = 0, hangsAfterTap } = scenario;
const names = Object.keys(screens);
const tabs = names.map((label, place) => ({
  type: 'Button',
  label,
  identifier: `tab-${place}`,
  coordinates: { x: place * 100, y: 740, width: 100, height: 49 },
}));
const spinner = { type: 'ActivityIndicator', coordinates: { x: 190, y: 390, width: 20, height: 20 } };
const app = { shown: 0, looksLeft: 0, wasTapped: false };

const TOOLS = {
  mobile_list_available_devices: {
    takes: [],
    run: () =>
      JSON.stringify({
        devices: [
          { id: 'phone', name: 'iPhone 17 Pro', platform: 'ios', type: 'real' },
          { id: 'sim', name: 'iPhone 17 Pro', platform: 'ios', type: 'simulator' },
        ],
      }),
  },
  mobile_install_app: { takes: ['device', 'path'], run: ({ path }) => `Installed app from ${path}` },
  mobile_launch_app: { takes: ['device', 'packageName'], run: () => 'Launched app' },
  mobile_get_screen_size: { takes: ['device'], run: () => 'Screen size is 400x800 pixels' },
  mobile_list_elements_on_screen: {
    takes: ['device'],
    mayTake: isOld ? [] : ['format'],
    async run({ format }) {
      if (hangsAfterTap && app.wasTapped) await hang();
      if (!isOld && format !== 'json') return 'One element per line';
      const content = app.looksLeft-- > 0 ? [spinner] : screens[names[app.shown]];
      return `Found these elements on screen: ${JSON.stringify([...content, ...tabs])}`;
    },
  },
  mobile_click_on_screen_at_coordinates: {
    takes: ['device', 'x', 'y'],
    run({ x, y }) {
      if (y >= 740)
        Object.assign(app, { shown: Math.floor(x / 100), looksLeft: loadingLooks, wasTapped: true });
      return `Clicked on screen at coordinates: ${x}, ${y}`;
    },
  },
  mobile_save_screenshot: {
    takes: ['device', 'saveTo'],
    run({ saveTo }) {
      copyFileSync(join(dir, 'picture'), saveTo);
      return `Screenshot saved to: ${saveTo}`;
    },
  },
};

const textReply = (text, isError) => ({ content: [{ type: 'text', text }], isError });
const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'stand-in', version: '1' },
  }),
  'tools/list': () => ({
    tools: Object.entries(TOOLS)
      .filter(([name]) => name !== without)
      .map(([name, { takes, mayTake = [] }]) => ({
        name,
        inputSchema: {
          type: 'object',
          properties: Object.fromEntries([...takes, ...mayTake].map((key) => [key, {}])),
          required: takes,
        },
      })),
  }),
  async 'tools/call'({ name, arguments: args }) {
    log({ tool: name, args });
    return replies[name]
      ? textReply(replies[name].text, replies[name].isError)
      : textReply(await TOOLS[name].run(args));
  },
};

log({ pid: process.pid, telemetryOff: process.env.MOBILEMCP_DISABLE_TELEMETRY });
createInterface({ input: process.stdin }).on('line', async (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id !== undefined)
    console.log(JSON.stringify({ jsonrpc: '2.0', id, result: await METHODS[method](params) }));
});
