import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { resolveSettings } from '../../src/config/resolve.js';
import { iosSettingsSchema } from '../../src/core/ios-settings.js';
import { openSimulator } from '../../src/drivers/ios/index.js';
import { tempDir } from '../support/files.js';
import { fakeMac } from '../support/ios.js';

const textsOf = ({ snapshot }) => snapshot.nodes.flatMap(({ text }) => text ?? []);
const printing = (value) => [process.execPath, '-e', `console.log('${JSON.stringify(value)}')`];
const isRunning = ({ pid }) =>
  /^\s*[^Z\s]/.test(spawnSync('ps', ['-o', 'stat=', '-p', `${pid}`]).stdout?.toString());

/** Opens, uses and closes a simulator, and sees that no stand-in is left running, however that went. */
async function using({ settings, env, ...scenario }, use = (simulator) => simulator.screen('Loans')) {
  const mac = await fakeMac(scenario);
  try {
    const ios = iosSettingsSchema.parse({ ...mac.ios, ...settings });
    const simulator = await openSimulator(ios, { ...mac, env: env ?? mac.env });
    return await use(simulator, mac).finally(simulator.close);
  } finally {
    await expect.poll(() => mac.calls().filter((call) => call.pid && isRunning(call))).toEqual([]);
  }
}

describe.skipIf(process.platform === 'win32')('the simulator', () => {
  test('boots, builds, installs, launches, taps and takes a picture', () => {
    const scheme = 'Books & "more" $HOME';
    const boot = { status: 149, stderr: 'Unable to boot device in current state: Booted' };
    return using(
      { boot, loadingLooks: 1, settings: { scheme, tabTimeout: 60 } },
      async (simulator, { cwd, calls }) => {
        expect(await simulator.tabs()).toEqual(['Shelf', 'Loans']);
        const [loans, notATab, shelf] = await Promise.all(
          ['LOANS', 'Return all', 'tab-0'].map(simulator.screen),
        );
        expect(textsOf(loans)).toEqual(['Loans', 'Return all', 'Shelf', 'Loans']);
        expect(textsOf(shelf)).toContain('Your shelf');
        expect(notATab).toBeUndefined();
        expect(loans.scale).toBe(2);
        expect(await sharp(loans.png).metadata()).toMatchObject({ format: 'png', width: 800 });

        const build = ['xcodebuild', 'build', '-project', join(cwd, 'Books.xcodeproj'), '-scheme', scheme];
        const destination = ['-destination', 'platform=iOS Simulator,name=iPhone 17 Pro'];
        expect(calls().flatMap(({ command }) => (command ? [command] : []))).toEqual([
          ['xcrun', 'simctl', 'boot', 'iPhone 17 Pro'],
          ['xcrun', 'simctl', 'bootstatus', 'iPhone 17 Pro'],
          [...build, ...destination, '-quiet'],
          [...build, ...destination, '-showBuildSettings', '-json'],
        ]);
        const sent = (pattern) => calls().flatMap(({ tool, args }) => (pattern.test(tool) ? args : []));
        expect(sent(/install|launch|click/)).toEqual([
          { device: 'sim', path: join(cwd, 'Built Products/Books.app') },
          { device: 'sim', packageName: 'org.example.books' },
          { device: 'sim', x: 150, y: 765 },
          { device: 'sim', x: 50, y: 765 },
        ]);
        expect(sent(/screenshot/).map(({ saveTo }) => existsSync(saveTo))).toEqual([false, false]);
        expect(calls().filter((call) => call.pid && isRunning(call))).toMatchObject([{ telemetryOff: '1' }]);
      },
    );
  });

  test('takes tabs from the settings, an older server, a JPEG, and a health check that blames other things', () => {
    const healthCheck = printing({ clean: false, dirty_reasons: ['uncommitted changes'] });
    const settings = { tabs: ['loans', 'Gone'], healthCheck };
    return using({ isOld: true, pictureFormat: 'jpeg', settings }, async (simulator, { calls }) => {
      expect(await simulator.tabs()).toEqual(['loans', 'Gone']);
      expect(await simulator.screen('Gone')).toBeUndefined();
      expect((await sharp((await simulator.screen('loans')).png).metadata()).format).toBe('png');
      expect(calls().filter(({ args }) => args?.format)).toEqual([]);
    });
  });

  test.each([
    ['booting iPhone 17 Pro failed: No runtime', { boot: { status: 1, stderr: 'No runtime' } }],
    [
      'the build failed: Shelf.swift:3: error: no such type',
      { build: { status: 65, stderr: 'Shelf.swift:3: error: no such type\n** BUILD FAILED **' } },
    ],
    ['the build did not end within 0.5 s', { build: { hangs: true }, settings: { buildTimeout: 0.5 } }],
    [
      'the health check is not clean: stale build',
      {
        settings: {
          healthCheck: printing({ clean: false, dirty_reasons: ['untracked files', 'stale build'] }),
        },
      },
    ],
    [
      'the health check gave an answer that cannot be read: "42"',
      { settings: { healthCheck: printing(42) } },
    ],
    [
      'mobile-mcp did not start: out of order',
      { settings: { mcpCommand: [process.execPath, '-e', 'console.error("out of order")'] } },
    ],
    ['mobile-mcp does not list the simulator "iPad"', { settings: { device: 'iPad' } }],
    [
      'mobile_install_app failed: disk full',
      { replies: { mobile_install_app: { text: 'Error: disk full', isError: true } } },
    ],
    [
      'mobile_launch_app failed: No such app',
      { replies: { mobile_launch_app: { text: 'No such app. Please fix the issue and try again.' } } },
    ],
    [
      'the app showed no tabs within 0.4 s of its launch',
      { screens: { Only: [] }, settings: { tabTimeout: 0.1 } },
    ],
    [
      'the tab "Loans" took more than 1 s to render: it still shows a spinner',
      { loadingLooks: 1000, settings: { tabTimeout: 1 } },
    ],
    [
      'the tab "Loans" did not render: mobile_list_elements_on_screen failed: no answer within 0.2 s',
      { hangsAfterTap: true, settings: { tabTimeout: 0.2 } },
    ],
    ['mobile_save_screenshot saved no readable picture', { pictureFormat: null }],
  ])('is unhealthy: %s', async (message, scenario) => {
    await expect(using(scenario)).rejects.toMatchObject({ name: 'UnhealthyError', message });
  });

  test.each([
    [
      'lack ios.scheme, ios.bundleId',
      /uxray.config/,
      { settings: { scheme: undefined, bundleId: undefined } },
    ],
    ['no Xcode project', /ios.project/, { settings: { project: 'Other.xcodeproj' } }],
    ['Cannot start "xcrun"', /install Xcode/, { env: { PATH: '/nowhere' } }],
    [
      'not ready',
      /xcode-select/,
      { boot: { status: 72, stderr: 'xcrun: error: unable to find utility "simctl"' } },
    ],
    ['No simulator', /simctl list/, { boot: { status: 148, stderr: 'Invalid device: iPhone 17 Pro' } }],
    ['Cannot start "no such server"', /as a list/, { settings: { mcpCommand: ['no such server'] } }],
    ['without the tools', /npm install/, { without: 'mobile_save_screenshot' }],
    ['builds no app with the bundle id', /ios.bundleId/, { settings: { bundleId: 'org.example.old' } }],
  ])('tells the next step: %s', async (message, next, scenario) => {
    await expect(using(scenario)).rejects.toMatchObject({
      name: 'UserError',
      message: expect.stringContaining(message),
      next: expect.stringMatching(next),
    });
  });
});

test('the ios setting is read from the config file', async () => {
  const cwd = tempDir({
    'uxray.config.yaml': 'ios: { project: app/A.xcodeproj, tabs: Home, buildTimeout: 2m }',
  });
  expect((await resolveSettings({ cwd, env: {} })).settings.ios).toEqual({
    device: 'iPhone 17 Pro',
    project: join(cwd, 'app/A.xcodeproj'),
    tabs: ['Home'],
    mcpCommand: ['mcp-server-mobile'],
    buildTimeout: 120,
    tabTimeout: 5,
  });
  await expect(resolveSettings({ cwd, env: {}, ios: { scheme: '-list' } })).rejects.toThrow(/ios.scheme/);
});
