// A Mac made of stand-ins: xcrun, xcodebuild and mobile-mcp, which all act out one scenario.
import { chmodSync, existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import sharp from 'sharp';
import { readJsonLines, tempDir } from './files.js';

const standIn = (name) => fileURLToPath(new URL(`../ios/stand-ins/${name}.mjs`, import.meta.url));

/** An element as mobile-mcp lists it. */
export const element = (type, label, [x, y, width, height], more = {}) => ({
  type,
  label,
  coordinates: { x, y, width, height },
  ...more,
});

/**
 * `scenario.screens` maps up to four tab names to their elements, on a screen of 400x800 points.
 * Returns the `ios` setting, the `cwd` and `env` to use it with, and `calls()`.
 */
export async function fakeMac({ pictureFormat = 'png', ...scenario } = {}) {
  const screens = {
    Shelf: [element('StaticText', 'Your shelf', [16, 60, 200, 40])],
    Loans: [
      element('StaticText', 'Loans', [16, 60, 200, 40]),
      element('Button', 'Return all', [16, 200, 120, 44]),
    ],
  };
  const programs = {
    'bin/xcrun': `exec "${process.execPath}" "${standIn('xcode')}" xcrun "$@"`,
    'bin/xcodebuild': `exec "${process.execPath}" "${standIn('xcode')}" xcodebuild "$@"`,
    // As under npx, the server is a child of the process that uxray starts.
    'bin/mcp-server-mobile': `"${process.execPath}" "${standIn('mobile-mcp')}"; exit`,
  };
  const canvas = sharp({ create: { width: 800, height: 1600, channels: 3, background: '#eee' } });
  const cwd = tempDir({
    ...Object.fromEntries(Object.entries(programs).map(([path, line]) => [path, `#!/bin/sh\n${line}\n`])),
    'Books.xcodeproj/project.pbxproj': '',
    'scenario.json': JSON.stringify({ screens, ...scenario }),
    picture: pictureFormat ? await canvas.toFormat(pictureFormat).toBuffer() : 'no picture',
  });
  for (const path of Object.keys(programs)) chmodSync(join(cwd, path), 0o755);
  const log = join(cwd, 'calls.jsonl');
  return {
    cwd,
    env: { PATH: [join(cwd, 'bin'), process.env.PATH].join(delimiter), STAND_IN_DIR: cwd },
    ios: { project: 'Books.xcodeproj', scheme: 'Books', bundleId: 'org.example.books' },
    calls: () => (existsSync(log) ? readJsonLines(log) : []),
  };
}
