/** HTML or XML that is safe to insert as it is. */
export class Markup {
  constructor(readonly text: string) {}
}

type Part = string | number | Markup | false | null | undefined | Part[];

/** A template in which every string is text, in elements and in quoted attributes alike. */
export function markup(template: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(String.raw({ raw: template }, ...parts.map(render)));
}

function render(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (Array.isArray(part)) return part.map(render).join('');
  if (part === false || part == null) return '';
  return String(part).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

const STYLE = new Markup(`
  body { font: 15px/1.5 system-ui, sans-serif; max-width: 46em; margin: 2em auto; padding: 0 1em; color: #212529; }
  h1 { font-size: 1.5em; } h2 { font-size: 1.1em; margin: 1.4em 0 0.3em; }
  table { border-collapse: collapse; width: 100%; margin-bottom: 1em; } th, td { padding: 3px 8px 3px 0; border-bottom: 1px solid #dee2e6; }
  th { text-align: left; font-weight: 500; } td, thead th + th { text-align: right; }
  code { background: #f1f3f5; padding: 1px 4px; border-radius: 3px; overflow-wrap: anywhere; }
  img { height: 96px; margin-left: 4px; vertical-align: middle; }
`);

/** A page that stands alone, with no script and nothing from the network. */
export function htmlPage(title: string, body: Markup): string {
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>${title}</title><style>${STYLE}</style></head>
<body><h1>${title}</h1>
${body}
</body></html>
`.text;
}

/** A row's first cell is its heading. */
export function table(headings: string[], rows: (string | number)[][]): Markup {
  const cell = (value: string | number): Markup => markup`<td>${value.toLocaleString('en')}</td>`;
  return markup`<table><thead><tr>${headings.map((heading) => markup`<th>${heading}</th>`)}</tr></thead>
${rows.map(([name, ...values]) => markup`<tr><th scope="row">${name}</th>${values.map(cell)}</tr>\n`)}</table>`;
}
