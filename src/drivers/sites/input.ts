// What a person means by one argument: an address, or pages on disk.
import { isIP } from 'node:net';
import { dirname, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { isLoopback } from '../../core/url.js';
import { kindOfPath } from '../../io/read.js';
import { isPageName, pagesIn } from './pages.js';

export type Input =
  | { kind: 'web'; url: string; address: string }
  /** `path` is the file or folder that was named, `folder` holds the pages, `suffix` is a query or hash. */
  | { kind: 'local'; path: string; folder: string; pages: string[]; suffix: string }
  | { kind: 'bad'; url: string; note: string; next: string };

export interface InputContext {
  cwd: string;
  /** What a path such as `/cart` is a path on. */
  baseUrl?: string | undefined;
}

const NAME_A_PAGE = 'Name an http(s) address, an HTML file or a folder of pages.';
/** `report.html` is a file that is missing, though it has the shape of a host. */
const FILE_ENDING = /\.(x?html?|txt|csv|json|ya?ml|xml|md|pdf|png|jpe?g|svg|css|[jt]sx?|vue|php)$/i;

/** `url` is stored and shown, so a password stays out of it. */
export const withoutUserInfo = (url: string): string => url.replace(/^([a-z][\w+.-]*:\/\/)[^/?#]*@/i, '$1');

function webInput(address: string): Input {
  const url = withoutUserInfo(address);
  if (/^https?:\/\//i.test(address) && URL.canParse(address)) return { kind: 'web', url, address };
  return { kind: 'bad', url, note: `${url} is not a valid http(s) address.`, next: NAME_A_PAGE };
}

/** `text` with the scheme that it lacks, if it starts with a host. */
export function addScheme(text: string): string | undefined {
  const [, host = '', port] =
    text.match(/^(\[[\da-f:]+\]|[\p{L}\p{N}][\p{L}\p{N}_.-]*)(:\d+)?(?:[/?#]|$)/iu) ?? [];
  const isNear = isLoopback(`http://${host}`) && /[a-z]/i.test(host);
  if (isNear || host.startsWith('[') || isIP(host) || (port && !host.includes('.'))) return `http://${text}`;
  return /\.\p{L}{2,}$/u.test(host) && !FILE_ENDING.test(host) ? `https://${text}` : undefined;
}

async function localInput(path: string, suffix = ''): Promise<Input> {
  const bad = (note: string, next: string): Input => ({
    kind: 'bad',
    url: pathToFileURL(path).href,
    note,
    next,
  });
  const kind = await kindOfPath(path);
  if (!kind || path === dirname(path)) {
    return bad(
      kind ? `${path} is the top of the disk, not a site.` : `There is no file or folder ${path}.`,
      'Check the path. For a page of a running app, give its whole address, such as http://localhost:3000/cart.',
    );
  }
  if (kind === 'file') {
    if (isPageName(path)) return { kind: 'local', path, folder: dirname(path), pages: [path], suffix };
    return bad(`${path} is not an HTML file.`, `${NAME_A_PAGE} Pass a list of addresses with --urls.`);
  }
  const pages = await pagesIn(path);
  if (pages.length > 0) return { kind: 'local', path, folder: path, pages, suffix };
  return bad(
    `${path} holds no HTML file that can be read.`,
    'Build the site first, or name the folder that it is built into.',
  );
}

async function fileUrlInput(url: string): Promise<Input> {
  try {
    const { search, hash } = new URL(url);
    return await localInput(resolve(fileURLToPath(url)), search + hash);
  } catch {
    return { kind: 'bad', url, note: `${url} does not name a local file.`, next: NAME_A_PAGE };
  }
}

/** `/`, `/home` and `/media` are routes of many apps, and happen to be folders too. */
async function isRoute(text: string): Promise<boolean> {
  const kind = await kindOfPath(text);
  return text.startsWith('/') && (!kind || (kind === 'folder' && /^\/[^/]*\/?$/.test(text)));
}

export async function readInput(typed: string, { cwd, baseUrl }: InputContext): Promise<Input> {
  const text = typed.trim();
  if (!text)
    return {
      kind: 'bad',
      url: '',
      note: 'An address is empty.',
      next: `${NAME_A_PAGE} Is a variable unset?`,
    };
  if (/^file:/i.test(text)) return fileUrlInput(text);
  if (/^(https?:|[a-z][\w+.-]+:\/\/)/i.test(text)) return webInput(text);

  const [, page, suffix] = text.match(/^(.+?\.x?html?)([?#].*)$/i) ?? [];
  const path = resolve(cwd, text);
  const exists = await kindOfPath(path);
  if (!exists && page && (await kindOfPath(resolve(cwd, page))))
    return localInput(resolve(cwd, page), suffix);
  if (baseUrl && (await isRoute(text))) return webInput(new URL(`/.${text}`, baseUrl).href);
  const address = exists ? undefined : addScheme(text);
  return address ? webInput(address) : localInput(path);
}
