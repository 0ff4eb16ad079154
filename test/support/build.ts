// The CLI tests and the in-page scripts need dist/.
export default async function build() {
  await import('../../scripts/build.mjs');
}
