import { describe, expect, test } from 'vitest';
import { classifyConsoleEvent, firstStackFrame, isConsoleNoise } from '../../src/core/console.js';

const event = (text, rest = {}) => ({ ts: 0, type: 'error', text, location: {}, ...rest });

describe('noise', () => {
  test.each([
    ['[HMR] Update failed: TypeError: Failed to fetch'],
    ['%c[vite] failed to connect to websocket.'],
    ["WebSocket connection to 'ws://localhost:3000/_next/webpack-hmr' failed"],
    ["[Violation] 'click' handler took 412ms"],
    ['[extension] Uncaught TypeError: x is null'],
    ['Denying load of chrome-extension://abc/inject.js'],
    ['Uncaught TypeError: x is null\n    at run (chrome-extension://abc/inject.js:1:2)'],
    ['Uncaught TypeError: x is null', { location: { url: 'moz-extension://abc/inject.js' } }],
    ['Warning: Text content did not match. Server: "1" Client: "2"'],
    ['Warning: Prop `className` did not match. Server: "a" Client: "b"'],
    ['Uncaught Error: Hydration failed because the initial UI does not match', { uncaught: true }],
    ['Uncaught Error: Minified React error #418; visit https://react.dev/errors/418'],
    ['[Vue warn]: Hydration node mismatch:'],
    ['Hydration completed but contains mismatches.'],
    ['DevTools failed to load source map: HTTP error: status code 404'],
    ['Failed to load resource: status of 404', { location: { url: 'http://a.test/app.js.map?v=1' } }],
  ])('drops %j', (text, rest = {}) => expect(isConsoleNoise(event(text, rest))).toBe(true));

  test.each([
    ["Uncaught TypeError: Cannot read properties of undefined (reading 'hydration')"],
    ['Uncaught Error: hydration mismatch in the saved basket'],
    ['Error: React store lost its hydration key', { uncaught: true }],
    ['ReferenceError: sourceMap is not defined'],
    ['Uncaught ReferenceError: hmr is not defined'],
    ['Could not save your hydration goal'],
    ['Uncaught Error: Minified React error #130'],
    ['Save failed\n    at save (http://a.test/app.js:1:2)\n    at hmr (chrome-extension://abc/hook.js:3:4)'],
    ['Failed to load resource: status of 404', { location: { url: 'http://a.test/world.map' } }],
  ])('keeps %j', (text, rest = {}) => expect(isConsoleNoise(event(text, rest))).toBe(false));
});

test.each([
  ['log', 'UNCAUGHT boom', 'uncaught-exception'],
  ['warning', 'unhandledrejection', 'uncaught-exception'],
  ['log', 'typeerror after HTTP 503', 'uncaught-exception'],
  ['info', 'ReferenceError: x', 'uncaught-exception'],
  ['error', 'the server responded with a status of 404 ()', 'http-4xx'],
  ['log', 'Request failed with status code 500', 'http-5xx'],
  ['warning', 'http 503', 'http-5xx'],
  ['log', 'HTTP/1.1 429 Too Many Requests', 'http-4xx'],
  ['log', '{"status":502}', 'http-5xx'],
  ['log', 'GET http://a.test/x 404 (Not Found)', 'http-4xx'],
  ['error', 'Could not load 404 items', 'generic'],
  ['ERROR', 'Oh no', 'generic'],
  ['log', 'Rendered 500 rows', undefined],
  ['log', 'HTTP 450 ms', undefined],
  ['log', 'status 4040', undefined],
  ['log', 'status of 200', undefined],
])('a message of type %s saying %j is %s', (type, text, expected) => {
  expect(classifyConsoleEvent(event(text, { type }))).toBe(expected);
});

test('an exception that the browser flagged needs no telling word', () => {
  expect(classifyConsoleEvent(event('Error: boom', { uncaught: true }))).toBe('uncaught-exception');
});

test.each([
  ['E\n    at http://a.test:3000/cart:4:22\n    at x.js:9:1', { file: 'http://a.test:3000/cart', line: 4 }],
  [
    'E\n    at Array.map (<anonymous>)\n    at async new Cart (app.js?v=2:7:1)',
    { file: 'app.js?v=2', line: 7 },
  ],
  ['E\n    at Page (webpack:///(shop)/page.tsx:3:1)', { file: 'webpack:///(shop)/page.tsx', line: 3 }],
  ['E\nsave@http://a.test/@fs/app.js:12:3', { file: 'http://a.test/@fs/app.js', line: 12 }],
  ['E\n    at C:\\My App\\main.js:5', { file: 'C:\\My App\\main.js', line: 5 }],
  ['Failed at 10:30', undefined],
])('the first frame of %j', (text, frame) => expect(firstStackFrame(text)).toEqual(frame));
