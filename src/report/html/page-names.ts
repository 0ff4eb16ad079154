// Short names for a run's pages. They depend on the addresses alone, so a report is the same from any folder.

import { readableUrl } from '../../core/url.js';

function sharedFolders(urls: readonly URL[]): string[] {
  const [first = [], ...others] = urls.map(({ pathname }) => pathname.split('/').slice(0, -1));
  const end = first.findIndex((folder, depth) => others.some((other) => other[depth] !== folder));
  return end < 0 ? first : first.slice(0, end);
}

/** `subject` is what the pages share, a host or a folder, and their names leave it out. */
export function namePages(addresses: readonly string[]): { subject: string; nameOf(url: string): string } {
  const urls = [...new Set(addresses)].filter((url) => URL.canParse(url)).map((url) => new URL(url));
  const folders = sharedFolders(urls.filter(({ protocol }) => protocol === 'file:'));
  const hosts = [...new Set(urls.map(({ host }) => host || readableUrl(folders.at(-1) || 'Local files')))];
  return {
    subject: hosts.length > 2 ? `${hosts[0]} and ${hosts.length - 1} more sites` : hosts.join(' and '),
    nameOf(address) {
      if (!URL.canParse(address)) return address;
      const { protocol, host, pathname, search, hash } = new URL(address);
      const path = protocol === 'file:' ? pathname.split('/').slice(folders.length).join('/') : pathname;
      return readableUrl(`${hosts.length > 1 ? host : ''}${path || '/'}${search}${hash}`);
    },
  };
}
