// Stands in for xcrun and xcodebuild; its first argument says which.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { dir, hang, log, scenario } from './shared.mjs';

const command = process.argv.slice(2);
const step = command[0] === 'xcrun' ? command[2] : command.includes('-json') ? 'settings' : 'build';
const { status = 0, stderr = '', hangs } = scenario[step] ?? {};
const products = join(dir, 'Built Products');
const target = (name, id) => ({
  buildSettings: { TARGET_BUILD_DIR: products, FULL_PRODUCT_NAME: name, PRODUCT_BUNDLE_IDENTIFIER: id },
});

log({ command, pid: process.pid });
if (hangs) await hang();
if (step === 'build') mkdirSync(join(products, 'Books.app'), { recursive: true });
if (step === 'settings') {
  console.log('xcodebuild[41:7] Resolved source packages');
  const targets = [target('Clip.app', 'org.example.books.clip'), target('Books.app', 'org.example.books')];
  console.log(JSON.stringify(targets, null, 2));
}
process.stderr.write(stderr);
process.exitCode = status;
