// Boots the simulator and builds the app.
import { join } from 'node:path';
import { z } from 'zod';
import { UserError } from '../../core/errors.js';
import { quote } from '../../core/text.js';
import { kindOfPath } from '../../io/read.js';
import { type Ended, gistOf, type Host, runProgram } from './programs.js';
import { readReply } from './replies.js';
import { UnhealthyError } from './unhealthy.js';

/** A simulator's first boot migrates its data, which takes minutes. */
const BOOT_SECONDS = 300;
const UDID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
const INSTALL_XCODE =
  'On a Mac, install Xcode, open it once, and run "sudo xcode-select --switch /Applications/Xcode.app". Elsewhere, use --screenshots.';

/** Failures that no second run would mend. */
const MISTAKES = [
  {
    sign: /unable to find utility|requires Xcode|invalid active developer path|agreed to the Xcode/i,
    message: 'Xcode is not ready to use.',
    next: INSTALL_XCODE,
  },
  {
    sign: /^Invalid device:/m,
    message: 'No simulator has the name in ios.device.',
    next: 'Set ios.device to one that "xcrun simctl list devices available" lists.',
  },
  {
    sign: /does not contain a scheme named/,
    message: 'The project has no scheme of the name in ios.scheme.',
    next: 'Set ios.scheme to one that "xcodebuild -list" lists.',
  },
];

const targetsSchema = z.array(
  z.object({
    buildSettings: z.object({
      TARGET_BUILD_DIR: z.string().default(''),
      FULL_PRODUCT_NAME: z.string().default(''),
      PRODUCT_BUNDLE_IDENTIFIER: z.string().default(''),
    }),
  }),
);

export interface App {
  device: string;
  project: string;
  scheme: string;
  bundleId: string;
  buildTimeout: number;
}

const runXcode = (command: string[], task: string, seconds: number, host: Host): Promise<Ended> =>
  runProgram({ command, task, seconds, ifMissing: INSTALL_XCODE }, host);

function failureOf(task: string, { stdout, stderr }: Ended): Error {
  const reason = gistOf(`${stdout}\n${stderr}`);
  const mistake = MISTAKES.find(({ sign }) => sign.test(stderr));
  return mistake
    ? new UserError('ios-setup', { message: mistake.message, reason, next: mistake.next })
    : new UnhealthyError(`${task} failed: ${reason}`);
}

export async function boot(device: string, host: Host): Promise<void> {
  const task = `booting ${device}`;
  // The first returns at once, and the second when the system is up.
  for (const verb of ['boot', 'bootstatus']) {
    const ended = await runXcode(['xcrun', 'simctl', verb, device], task, BOOT_SECONDS, host);
    if (!ended.ok && !/current state: Boot(ed|ing)/.test(ended.stderr)) throw failureOf(task, ended);
  }
}

/** Returns the path of the `.app`. */
export async function build(app: App, host: Host): Promise<string> {
  const { device, project, scheme, bundleId, buildTimeout } = app;
  const xcodebuild = async (task: string, ...flags: string[]) => {
    const command = [
      ...['xcodebuild', 'build', project.endsWith('.xcworkspace') ? '-workspace' : '-project', project],
      ...['-scheme', scheme],
      ...['-destination', `platform=iOS Simulator,${UDID.test(device) ? 'id' : 'name'}=${device}`],
      ...flags,
    ];
    const ended = await runXcode(command, task, buildTimeout, host);
    if (!ended.ok) throw failureOf(task, ended);
    return ended.stdout;
  };

  await xcodebuild('the build', '-quiet');
  const listing = await xcodebuild('finding the built app', '-showBuildSettings', '-json');
  const apps = readReply(listing, targetsSchema, 'xcodebuild')
    .map(({ buildSettings }) => buildSettings)
    .filter((target) => target.FULL_PRODUCT_NAME.endsWith('.app'));
  // Launching another id than the one just built would judge an old install.
  const product = apps.find((target) => target.PRODUCT_BUNDLE_IDENTIFIER === bundleId);
  if (!product) {
    throw new UserError('ios-setup', {
      message: `The scheme ${quote(scheme)} builds no app with the bundle id ${quote(bundleId, 200)}.`,
      reason: `It builds ${apps.map((target) => target.PRODUCT_BUNDLE_IDENTIFIER).join(', ') || 'no app'}.`,
      next: 'Correct ios.bundleId or ios.scheme.',
    });
  }
  const path = join(product.TARGET_BUILD_DIR, product.FULL_PRODUCT_NAME);
  if (!(await kindOfPath(path))) throw new UnhealthyError(`the build left no app at ${path}`);
  return path;
}
