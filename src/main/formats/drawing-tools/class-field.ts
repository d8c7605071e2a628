import { UserError } from '../../common/messages/errors';
import { someOf } from '../../common/messages/words';
import type { Answers, Hints } from '../answers/answers';
import { CLASS_HEADINGS } from '../label-tables/headings';
import { findColumn } from '../tables/headings';

/** What else people call the field with the class, none likelier than another. */
const ALSO_USUAL = /^(ground[ _]truth|name|type|kind|object)s?$/i;

/** Where a tool lets people name their own fields: the one that has the classes. Each comes with its values. */
export function classFieldAmong(
  fields: Map<string, string[]>,
  file: string,
  hints: Hints,
): string | undefined {
  const names = [...fields.keys()];
  const all = someOf(
    names.map((name) => `"${name}"`),
    8,
  );
  const headed = (wanted: string[]): string | undefined =>
    names.at(findColumn(names, wanted) ?? names.length);
  const only = (some: string[]): string | undefined => (some.length === 1 ? some[0] : undefined);
  const known = new Set(hints.classes);

  const found =
    hints.labelColumn === undefined
      ? (only(names) ??
        headed(CLASS_HEADINGS) ??
        only(names.filter((name) => fields.get(name)?.every((value) => known.has(value)))) ??
        only(names.filter((name) => ALSO_USUAL.test(name))))
      : headed([hints.labelColumn]);
  if (found !== undefined || names.length === 0) return found;
  throw new UserError({
    text:
      hints.labelColumn === undefined
        ? `It is not clear which field of ${file} has the classes: ${all}. Choose it.`
        : `${file} has no field "${hints.labelColumn}". Choose one of ${all}.`,
    remedy: 'chooseLabelColumn',
  });
}

export function unusedFields(
  names: Iterable<string>,
  used: string | undefined,
): NonNullable<Answers['unused']> {
  const reason = used === undefined ? 'It is not used.' : `The classes were taken from "${used}".`;
  return [...names].flatMap((name) => (name === used ? [] : { what: `field "${name}"`, reason }));
}
