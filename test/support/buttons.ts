// A small set of button styles, for rows about what buttons look like.
const CSS = `<style>
.b{display:inline-block;font:inherit;padding:8px 16px;margin:4px;border:1px solid transparent;border-radius:4px;background:none;color:#1d4ed8;text-decoration:none;cursor:pointer}
.blue{background:#1d4ed8;color:#fff}.red{background:#c81e1e;color:#fff}.grey{background:#667;color:#fff}.black{background:#111;color:#fff}
.line{border-color:#888;color:#333}.card{border:1px solid #ccc;padding:12px;margin:8px}
</style>`;

export const button = (look, label, attrs = '') => `<button class="b ${look}" ${attrs}>${label}</button>`;

/** Each group under a heading of its own, so that no two are neighbours. */
export const groups = (...rows) =>
  CSS + rows.map((row) => `<section><h2>Section</h2>${row}</section>`).join('');

/** `<x-button fill="…">`, which paints on a layer beside its real button, as component libraries do. */
export const COMPONENT = `<script>customElements.define('x-button', class extends HTMLElement {
  connectedCallback() {
    const fill = this.getAttribute('fill');
    this.attachShadow({ mode: 'open' }).innerHTML = '<style>:host{display:inline-block;position:relative;margin:4px}'
      + 'div{position:absolute;inset:0;background:' + (fill ?? 'none') + '}'
      + 'button{position:relative;border:0;background:none;padding:12px 20px;color:' + (fill ? '#fff' : '#333') + '}</style>'
      + '<div></div><button ' + (this.hasAttribute('disabled') ? 'disabled' : '') + '><slot></slot></button>';
  }
})</script>`;
