import { Text } from '@mantine/core';
import { LinkButton } from '../components/buttons';
import { Strip } from '../components/Card';
import { FilterChip } from '../components/FilterChip';
import { images, number, percent } from '../format';
import { SCOPES, type Filter } from '../items/filter';
import { useWorkbench } from '../workbench/workbench';
import type { Explorer } from './use-explorer';

type Part = Exclude<keyof Filter, 'where'>;

/** Says what narrows the view, if anything does. */
export function ActiveFilters({ explorer: { lens, usual, shown, look } }: { explorer: Explorer }) {
  const { items } = useWorkbench();
  const { scope, folder, flag, rankUpTo, only, predicted, leastDoubt, where = [] } = lens.filter;
  const titles: Record<Part, string | false | undefined> = {
    only: only?.title,
    scope: scope !== (only ? 'all' : usual.filter.scope) && SCOPES[scope],
    flag: flag && (items.survey?.findings.find(({ name }) => name === flag)?.title ?? 'No fault'),
    class: lens.filter.class && `Class: ${lens.filter.class}`,
    predicted: predicted && `Your model says: ${predicted}`,
    leastDoubt: leastDoubt !== undefined && `Doubt of ${percent(leastDoubt)} or more`,
    folder: folder && `Folder: ${folder}`,
    rankUpTo: rankUpTo !== undefined && `Rank up to ${number(rankUpTo)}`,
  };
  const parts = (Object.keys(titles) as Part[]).flatMap((part) => {
    const without = { [part]: part === 'scope' && only ? 'all' : usual.filter[part] };
    return titles[part] ? { title: titles[part], without } : [];
  });
  const active = [
    ...parts,
    ...where.map((title) => ({ title, without: { where: where.filter((other) => other !== title) } })),
  ];
  if (active.length === 0) return null;

  function remove(without: Partial<Filter>): void {
    look(
      'only' in without || active.length === 1 ? usual : { ...lens, filter: { ...lens.filter, ...without } },
    );
  }

  return (
    <Strip line="borderBottom" role="group" aria-label="Filters">
      <Text role="status" size="xs" fw={500} mr={4}>
        {images(shown.length)}
      </Text>
      {active.map(({ title, without }) => (
        <FilterChip key={title} title={title} onRemove={() => remove(without)} />
      ))}
      {active.length > 1 && (
        <LinkButton size="xs" onClick={() => look(usual)}>
          Clear all
        </LinkButton>
      )}
    </Strip>
  );
}
