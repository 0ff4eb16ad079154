// Reads what development builds leave on elements. It runs in the page's world, where the page may have
// changed anything, so the driver validates the result.

/** A component, with its file or with the stack of the call that made its element. */
export interface Renderer {
  name?: string;
  file?: string;
  stack?: string;
}

/** Enough to climb out of a component library's wrappers to the app's own code. */
const MAX_RENDERERS = 12;

interface ReactType {
  displayName?: string;
  name?: string;
  /** Of `forwardRef`. */
  render?: ReactType;
  /** Of `memo`. */
  type?: ReactType;
}

interface Fiber {
  type?: ReactType;
  /** Of a server component. */
  name?: string;
  _debugOwner?: Fiber | null;
  /** React 18. */
  _debugSource?: { fileName?: string };
  /** React 19. */
  _debugStack?: { stack?: string };
}

interface VueOptions {
  name?: string;
  __name?: string;
  __file?: string;
}

interface Vue3 {
  type: VueOptions;
  parent?: Vue3 | null;
  vnode?: { ctx?: Vue3 | null };
}

interface Vue2 {
  $options: VueOptions;
  $parent?: Vue2;
}

interface Marked extends Element {
  __vnode?: { ctx?: Vue3 | null };
  __vueParentComponent?: Vue3 | null;
  __vue__?: Vue2;
  __svelte_meta?: { loc?: { file?: string } };
}

function chainOf<T>(first: T | null | undefined, next: (link: T) => T | null | undefined): T[] {
  const chain: T[] = [];
  for (let link = first; link && chain.length < MAX_RENDERERS; link = next(link)) chain.push(link);
  return chain;
}

const reactNameOf = (type: ReactType | undefined): string | undefined =>
  type && (type.displayName || type.name || reactNameOf(type.render ?? type.type));

/** The owner wrote the element's JSX; a parent may only have been handed it as a child. */
function fromReact(element: Element): Renderer[] {
  const key = Object.keys(element).find((name) => name.startsWith('__reactFiber$'));
  const fiber: Fiber | undefined = key && Reflect.get(element, key);
  return chainOf(fiber, (link) => link._debugOwner).flatMap(
    ({ _debugOwner: owner, _debugSource, _debugStack }) =>
      owner
        ? [
            {
              name: reactNameOf(owner.type) ?? owner.name,
              file: _debugSource?.fileName,
              stack: _debugStack?.stack,
            },
          ]
        : [],
  );
}

const fromVueOptions = ({ name, __name, __file }: VueOptions): Renderer => ({
  name: name ?? __name,
  file: __file,
});

function fromVue({ __vnode, __vueParentComponent, __vue__ }: Marked): Renderer[] {
  return [
    ...chainOf(__vnode?.ctx ?? __vueParentComponent, (link) => link.vnode?.ctx ?? link.parent).map(
      ({ type }) => type,
    ),
    ...chainOf(__vue__, (link) => link.$parent).map(({ $options }) => $options),
  ].map(fromVueOptions);
}

const fromSvelte = ({ __svelte_meta: meta }: Marked): Renderer[] => (meta ? [{ file: meta.loc?.file }] : []);

const ownRenderersOf = (element: Element): Renderer[] => [
  ...fromReact(element),
  ...fromVue(element),
  ...fromSvelte(element),
];

/** Whether a development build made anything in the tree, as far as its shadow roots are open. */
export function hasRenderers(root: Element | ShadowRoot): boolean {
  const isMarked = (element: Element) =>
    ownRenderersOf(element).length > 0 || (element.shadowRoot !== null && hasRenderers(element.shadowRoot));
  return [...root.querySelectorAll('*')].some(isMarked);
}

const parentOf = (element: Element): Element | undefined =>
  element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;

/** Nearest first. An element that no framework made, as in `innerHTML`, has those of the one around it. */
export function renderersOf(element: Element): Renderer[] {
  const renderers: Renderer[] = [];
  for (let at: Element | undefined = element; at && renderers.length < MAX_RENDERERS; at = parentOf(at)) {
    renderers.push(...ownRenderersOf(at));
  }
  return renderers;
}
