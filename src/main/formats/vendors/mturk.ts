// Amazon Mechanical Turk. Its results are a table of labels.
import { KEY_FIELD } from '../label-tables/headings';
import { markup } from '../reports/markup';
import { toCsv } from '../tables/csv';
import type { Vendor } from './vendor';

export const mturk: Vendor = {
  title: 'Mechanical Turk',
  needsOneClass: true,
  limits: { classes: 10 },
  address: { schemes: ['https'], placeholder: 'https://YOUR-HOST.example/' },
  documents: ({ images, classes, address = '' }) => ({
    'input.csv': toCsv(
      ['image_url', KEY_FIELD],
      images.map(({ file, key }) => [address + file, key]),
    ),
    'template.html': markup`<script src="https://assets.crowd.aws/crowd-html-elements.js"></script>
<crowd-form>
  <crowd-image-classifier name="category" src="\${image_url}" categories="${asciiJson(classes)}" header="Choose the one class that fits best">
    <short-instructions>Choose the one class that fits the image best.</short-instructions>
    <full-instructions header="Instructions">Look at the whole image, and choose the one class that fits it best.</full-instructions>
  </crowd-image-classifier>
</crowd-form>
`.text,
  }),
  steps: ({ address }) => [
    markup`Upload this folder to <code>${address}</code>, which <code>input.csv</code> points to. Workers must be able to reach it.`,
    markup`Create an Image Classification project, and replace its layout with <code>template.html</code>.`,
    markup`Publish a batch with <code>input.csv</code>.`,
    markup`Review the results, download them as CSV, and send that file back. Rejected answers do not count.`,
  ],
};

/** A dollar sign would start a variable of the template, and emoji are reported to be refused. */
function asciiJson(value: unknown): string {
  return JSON.stringify(value).replace(
    /[^ -#%-~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
