import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, relative } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { tempDir } from '../support/files.js';
import { page } from '../support/site.js';
import { openForCauses } from './support.js';

const require = createRequire(import.meta.url);

/** Compilers for single-file components, doing what each framework's bundler plugin does. */
const svelte = (name) => (source, filename) =>
  require(`${name}/compiler`).compile(source, { filename, dev: true }).js.code;
const vue = (name) => (source, filename) => {
  const { parse, compileScript, compileTemplate } = require(`${name}/compiler-sfc`);
  const parsed = name === 'vue' ? parse(source).descriptor : parse({ source });
  const script = compileScript(parsed, { id: filename }).content.replace('export default', 'const options =');
  const { code } = compileTemplate({ source: parsed.template.content, filename, id: filename });
  return `${script}\n${code}\nexport default { ...options, render, __file: ${JSON.stringify(filename)} };`;
};

async function open(files, { alias, compile, mode = 'development' }) {
  const dir = tempDir(files);
  const singleFiles = (bundler) =>
    bundler.onLoad({ filter: /\.(vue|svelte)$/ }, ({ path }) => ({
      contents: compile(readFileSync(path, 'utf8'), relative(dir, path)),
    }));
  const { outputFiles } = await build({
    absWorkingDir: dir,
    entryPoints: ['src/main.jsx'],
    nodePaths: [join(import.meta.dirname, '../../node_modules')],
    outfile: 'app.js',
    bundle: true,
    write: false,
    sourcemap: true,
    sourcesContent: false,
    jsx: 'automatic',
    jsxDev: mode === 'development',
    conditions: [mode],
    define: { 'process.env.NODE_ENV': JSON.stringify(mode) },
    alias,
    plugins: [{ name: 'single-files', setup: singleFiles }],
    logLevel: 'error',
  });
  const [map, script] = outputFiles;
  const html = page('<div id="app"></div><script src="/app.js"></script>');
  return openForCauses({ '/': html, '/app.js': script.text, '/app.js.map': map.text });
}

// In each app, App hands #given to Card, and Card writes #own.
const REACT = {
  'node_modules/kit/index.js': `import { createElement } from 'react';
    export const Button = () => createElement('button', { id: 'bought' }, 'Buy');`,
  'src/Card.jsx': `import { memo } from 'react'; import { Button } from 'kit';
    export default memo(function Card({ children }) {
      return <div><p id="own" dangerouslySetInnerHTML={{ __html: '<b id="raw">Raw</b>' }} />{children}<Button /></div>;
    });`,
  'src/App.jsx': `import Card from './Card'; export default function App() { return <Card><p id="given">Given</p></Card>; }`,
  'src/main.jsx': `import { createRoot } from 'react-dom/client'; import { flushSync } from 'react-dom'; import App from './App';
    flushSync(() => createRoot(document.getElementById('app')).render(<App />));`,
};
const vueApp = (mount) => ({
  'src/Card.vue':
    '<template><div><p id="own">Own</p><slot /></div></template><script>export default { name: "Card" }</script>',
  'src/App.vue': `<template><main><Card><p id="given">Given</p></Card></main></template>
    <script>import Card from './Card.vue'; export default { components: { Card } }</script>`,
  'src/main.jsx': `import App from './App.vue'; ${mount}`,
});
const svelteApp = (mount) => ({
  'src/Card.svelte': '<div><p id="own">Own</p><slot /></div>',
  'src/App.svelte': `<script>import Card from './Card.svelte';</script><Card><p id="given">Given</p></Card>`,
  'src/main.jsx': `import App from './App.svelte'; const target = document.getElementById('app'); ${mount}`,
});

const APPS = {
  'React 18': ['jsx', REACT, { alias: { react: 'react-18', 'react-dom': 'react-dom-18' } }],
  'React 19': ['jsx', REACT, {}],
  'Vue 2': [
    'vue',
    vueApp("import Vue from 'vue-2'; new Vue({ render: (h) => h(App) }).$mount('#app');"),
    { compile: vue('vue-2') },
  ],
  'Vue 3': [
    'vue',
    vueApp("import { createApp } from 'vue'; createApp(App).mount('#app');"),
    { compile: vue('vue') },
  ],
  'Svelte 4': [
    'svelte',
    svelteApp('new App({ target });'),
    { compile: svelte('svelte-4'), alias: { svelte: 'svelte-4' } },
  ],
  'Svelte 5': [
    'svelte',
    svelteApp("import { mount } from 'svelte'; mount(App, { target });"),
    { compile: svelte('svelte') },
  ],
};

test.for(Object.keys(APPS))('%s names the component that wrote an element', async (name) => {
  const [extension, files, options] = APPS[name];
  const { componentOf } = await open(files, options);
  const [card, app] = ['Card', 'App'].map((component) => ({
    component,
    componentFile: `src/${component}.${extension}`,
  }));

  expect(await componentOf('#own')).toEqual(card);
  // Vue 2 marks only the root of each component, so what fills a slot counts as the receiver's.
  expect(await componentOf('#given')).toEqual(name === 'Vue 2' ? card : app);
  expect(await componentOf('h1')).toBeNull();
  if (files === REACT)
    expect([await componentOf('#bought'), await componentOf('#raw')]).toEqual([card, card]);
});

test('a production build, and marks that are not what they seem, name nothing', async () => {
  expect(await (await open(REACT, { mode: 'production' })).componentOf('#own')).toBeNull();

  const { componentOf } = await openForCauses(
    page(`<p id="a">A</p><p id="b">B</p><p id="c">C</p><script>
      a.__svelte_meta = { loc: { file: { not: 'text' } } };
      Object.defineProperty(b, '__vue__', { get() { throw new Error('Private'); } });
      c.__vue__ = { $options: { name: 'x'.repeat(5000) } };
      c.__vue__.$parent = c.__vue__;
    </script>`),
  );
  for (const target of ['#a', '#b', '#c']) expect(await componentOf(target)).toBeNull();
});
