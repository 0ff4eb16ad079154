// Installs a browser when uxray finds none. Needs dist/, which `npm ci` builds.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { findBrowsers } from '../dist/drivers/web/find-browser.js';

const DEBIAN_PACKAGES = ['chromium', 'fonts-liberation', 'fonts-noto-cjk'];
const PLAYWRIGHT_CLI = fileURLToPath(new URL('../node_modules/playwright-core/cli.js', import.meta.url));

function hasBrowser() {
  try {
    return findBrowsers().length > 0;
  } catch {
    return false;
  }
}

function run(command, ...args) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  // Results own stdout, so an installer's chatter goes to stderr.
  return spawnSync(command, args, { stdio: ['inherit', 2, 2], env }).status === 0;
}

function installWithApt() {
  // Ubuntu's package only points at a snap, which containers cannot run.
  const isDebian =
    existsSync('/etc/os-release') && /^ID="?debian/m.test(readFileSync('/etc/os-release', 'utf8'));
  if (!isDebian || process.getuid?.() !== 0) return false;
  return (
    run('apt-get', 'update') && run('apt-get', 'install', '-y', '--no-install-recommends', ...DEBIAN_PACKAGES)
  );
}

function installWithPlaywright() {
  // System libraries take root; a desktop has them already.
  const withLibraries = process.platform === 'linux' && process.getuid() === 0 ? ['--with-deps'] : [];
  return run(process.execPath, PLAYWRIGHT_CLI, 'install', '--no-shell', ...withLibraries, 'chromium');
}

if (!process.env.UXRAY_BROWSER && !hasBrowser()) {
  console.error('Found no Chrome, Edge or Chromium. Installing Chromium.');
  if (!(installWithApt() || installWithPlaywright()) || !hasBrowser()) {
    console.error(
      'Could not install Chromium. Install Chrome, Edge or Chromium, or set UXRAY_BROWSER to one.',
    );
    process.exitCode = 1;
  }
}
