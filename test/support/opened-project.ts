import { openProject } from 'labelpick';
import { writeDataset } from './files';

/** Makes a project by script, which is quicker than by clicks, and opens it in the window. */
export async function openedProject(host, home, sizes, prepare = async () => {}) {
  const inputs = await writeDataset(home, sizes);
  const script = await openProject(inputs.project, { create: true });
  await script.add({ pool: inputs.pool, labels: inputs.labels });
  await prepare(script, inputs);
  return { ...inputs, script, ...(await inWindow(host, inputs.project)) };
}

/** Opens a project, and gives short words for the window's parts. */
export async function inWindow({ page, choose }, project) {
  await choose('Open a project', project);
  await page.getByRole('banner').getByText('Pool', { exact: true }).waitFor();
  const button = (name, within = page) =>
    within.getByRole('button', { name, exact: typeof name === 'string' });
  return {
    button,
    region: (name) => page.getByRole('region', { name, exact: true }),
    grid: page.getByRole('listbox', { name: /images$/ }),
    step: (name) => page.getByRole('banner').getByText(name, { exact: true }).click(),
    async type(label, text) {
      await page.getByLabel(label, { exact: true }).fill(text);
      await page.keyboard.press('Enter');
    },
  };
}

/** What the window cuts off, other than by an ellipsis or a scroll bar. */
export function cutOff(page) {
  return page.evaluate(() =>
    [
      ...document.querySelectorAll(
        '#root :is(p, h1, h2, h3, label, td, th, svg[role=img], [class*=Button-label])',
      ),
    ].flatMap((element) => {
      const [box, style] = [element.getBoundingClientRect(), getComputedStyle(element)];
      if (box.width < 2 || style.textOverflow === 'ellipsis' || element.closest('[role=listbox]')) return [];
      let frame = element.parentElement;
      while (getComputedStyle(frame).overflowX === 'visible') frame = frame.parentElement;
      const isOutside =
        getComputedStyle(frame).overflowX === 'hidden' && box.right > frame.getBoundingClientRect().right + 1;
      const isTooFull =
        element instanceof HTMLElement &&
        element.scrollWidth > element.clientWidth + 1 &&
        element.clientWidth > 0;
      return isOutside || isTooFull ? [element.textContent.slice(0, 40)] : [];
    }),
  );
}
