// A Storybook shows one story by itself at an address of this form.

export const storyQuery = (id: string): string => `?${new URLSearchParams({ id, viewMode: 'story' })}`;

/** Known by its address alone, so that a recheck and a stored run treat a story as its audit did. */
export function storyIdOf(address: string): string | undefined {
  if (!address.includes('viewMode=story') || !URL.canParse(address)) return undefined;
  const { pathname, searchParams } = new URL(address);
  return (pathname.endsWith('/iframe.html') && searchParams.get('id')) || undefined;
}
