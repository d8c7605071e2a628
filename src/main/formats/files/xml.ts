import { SaxesParser } from 'saxes';
import { firstLine, messageOf, UserError } from '../../common/messages/errors';

export interface XmlElement {
  name: string;
  attributes: Partial<Record<string, string>>;
  children: XmlElement[];
  text: string;
}

/** Returns the root. */
export function parseXml(text: string, file: string): XmlElement {
  const open: XmlElement[] = [{ name: '', attributes: {}, children: [], text: '' }];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => {
    const element = { name, attributes, children: [], text: '' };
    open[open.length - 1].children.push(element);
    open.push(element);
  });
  for (const event of ['text', 'cdata'] as const)
    parser.on(event, (part) => (open[open.length - 1].text += part));
  parser.on('closetag', () => open.pop());
  try {
    parser.write(text).close();
  } catch (error) {
    throw new UserError(`${file} is not whole XML (${firstLine(messageOf(error))}). Export it again.`);
  }
  return open[0].children[0];
}

/** Those at this path below an element. */
export function elementsAt(element: XmlElement, ...path: string[]): XmlElement[] {
  return path.reduce(
    (parents, name) => parents.flatMap(({ children }) => children.filter((child) => child.name === name)),
    [element],
  );
}

export function textAt(element: XmlElement, ...path: string[]): string | undefined {
  return elementsAt(element, ...path)
    .at(0)
    ?.text.trim();
}
