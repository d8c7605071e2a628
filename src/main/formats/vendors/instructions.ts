import { count } from '../../common/messages/words';
import { htmlPage, markup } from '../reports/markup';
import { hasPrelabels, type Package, type Vendor } from './vendor';

/** By class, `examples` has files within the order's folder, and `descriptions` the owner's words. */
export function instructionsPage(
  title: string,
  vendor: Vendor,
  order: Package,
  { examples, descriptions }: { examples: Map<string, string[]>; descriptions: Map<string, string> },
): string {
  const row = (name: string) =>
    markup`<tr><th scope="row">${name}</th><td>${Boolean(descriptions.get(name)) && markup`<p>${descriptions.get(name)}</p>`}${examples.get(name)?.map((file) => markup`<img src="${file}" alt="An example">`)}</td></tr>\n`;
  return htmlPage(
    title,
    markup`<p>Please ${order.task.request}. Go through the ${count(order.images.length, 'image')} in the order of their names. Do not rename the files.</p>
${hasPrelabels(order) && markup`<p>Some images come with a model's guess, which is often wrong. Look at every image, and correct the guess where you disagree.</p>\n`}<h2>${vendor.title}</h2>
<ol>${vendor.steps(order).map((step) => step && markup`<li>${step}</li>\n`)}</ol>
${order.classes.length > 0 && markup`<h2>Classes</h2>\n<table>${order.classes.map(row)}</table>`}`,
  );
}
