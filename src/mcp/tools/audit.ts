import { z } from 'zod';
import { UserError } from '../../core/errors.js';
import { FAULTS } from '../../core/walk.js';
import { runReply } from '../entries.js';
import { defineTool, onlyGiven } from '../tool.js';
import { BASE_URL, JUDGE, list, PAGE, settingsOf, text, VIEWPORTS } from './arguments.js';

export const auditTool = defineTool({
  name: 'audit',
  title: 'Audit pages',
  description:
    'Opens pages in Chromium and reports what is wrong: layout, overflow, text, contrast, accessibility, console errors. Each finding has a fingerprint, a measurement, a selector and often the CSS cause with its file and line. Start here. Default viewports: 1280x800 and 375x667.',
  effect: 'looks',
  input: {
    targets: list("Addresses, HTML files or folders. Default: the config's app"),
    viewports: VIEWPORTS,
    crawl: z.boolean().optional().describe('Also the pages that links lead to'),
    sweep: z.boolean().optional().describe('Also every width from 320 to 1400'),
    stress: z.literal('text').optional().describe('Also with longer labels'),
    baseline: text('A baseline or run to compare with'),
    judge: JUDGE,
    ...PAGE,
  },
  async run({ targets = [], crawl, sweep, stress, baseline, ...args }, { cwd, withBrowser }) {
    const { audit } = await import('../../workflows/audit.js');
    const settings = { ...settingsOf(args), ...onlyGiven({ crawl, sweep, stress, baseline }) };
    return runReply(await withBrowser((options) => audit(targets, { ...options, ...settings })), cwd);
  },
});

export const walkTool = defineTool({
  name: 'walk_journey',
  title: 'Walk a journey',
  description:
    'Clicks and types through a flow for real, and audits every step. Use it for states that an address alone does not reach: menus, dialogs, form errors. Give "steps" or "journeys".',
  effect: 'acts',
  input: {
    steps: z
      .array(z.union([z.string(), z.record(z.string(), z.unknown())]))
      .min(1)
      .optional()
      .describe(
        'Such as [{"goto":"/signup"},{"fill":{"target":"Email","value":"a@b.co"}},{"click":"Create account"},{"expect":"Check your inbox"}]. Also select, check, press, hover, scroll. A target is a visible text, a label or "css=…"',
      ),
    name: text('A name for "steps"'),
    journeys: list('Journey files or folders'),
    base_url: BASE_URL,
    personas: list('confused-newbie, power-user, accessibility-user or all'),
    faults: z.array(z.enum(FAULTS)).optional().describe('Also replay with failing or slow requests'),
    viewports: VIEWPORTS,
    judge: JUDGE,
    ...PAGE,
  },
  async run(
    { steps, name = 'journey', journeys: files = [], personas, faults, ...args },
    { cwd, withBrowser },
  ) {
    const { audit } = await import('../../workflows/audit.js');
    const { storeJourney } = await import('../../workflows/agent-files.js');
    const journeys = steps ? [...files, await storeJourney(cwd, name, steps)] : files;
    if (journeys.length === 0) {
      throw new UserError('no-journey', {
        message: 'There is nothing to walk.',
        next: 'Give "steps" or "journeys".',
      });
    }
    const settings = { ...settingsOf(args), journeys, personas, faults };
    return runReply(await withBrowser((options) => audit([], { ...options, ...settings })), cwd);
  },
});
