import { count } from '../../common/messages/words';
import { ANSWERS_FILE, PAGE_FILE } from '../../domain/labeling/package-page';
import { htmlPage, markup, type Markup } from '../reports/markup';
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
  const steps = vendor.steps(order).map((step) => step && markup`<li>${step}</li>\n`);
  return htmlPage(
    title,
    markup`<p>Please ${order.task.request}. Go through the ${count(order.images.length, 'image')} in the order of their names. Do not rename the files.</p>
${hasPrelabels(order) && markup`<p>Some images come with a model's guess, which is often wrong. Look at every image, and correct the guess where you disagree.</p>\n`}${order.hasPage && aboutPage(order)}${steps.length > 0 && markup`<h2>${order.hasPage ? 'Without that page' : vendor.title}</h2>\n<ol>${steps}</ol>`}
${order.classes.length > 0 && markup`<h2>Classes</h2>\n<table>${order.classes.map(row)}</table>`}`,
  );
}

function aboutPage({ mustUsePage }: Package): Markup {
  return markup`<h2>In your browser</h2>
<p>Open <a href="${PAGE_FILE}">${PAGE_FILE}</a>, which needs no network, and send back the <code>${ANSWERS_FILE}</code> that it saves.
${mustUsePage && 'The order has more images than its money pays for, and the page says when to stop. Please use no other tool.'}</p>
`;
}
