/** The longhands that each property sets, under their standard names. None if the browser does not know it. */
export function longhandsOf(properties: string[]): [property: string, longhands: string[]][] {
  return properties.map((property) => {
    const { style } = document.createElementNS('http://www.w3.org/1999/xhtml', 'div');
    style.setProperty(property, 'initial');
    return [property, [...style]];
  });
}
