import { Checkbox, Group, ScrollArea, Stack, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { range, sort } from 'd3';
import { useMemo, useState } from 'react';
import { countParts, facetOf, textOf, type Attribute, type Facet } from '../../main/api/contract';
import { SmallPrint } from '../components/text';
import { Choice, choicesOf } from '../fields/Choice';
import { number } from '../format';
import { useWorkbench } from '../workbench/workbench';
import { conditionIn, conditionsFor, conditionsIn, splitBy } from './conditions';
import { FacetChart } from './FacetChart';

interface Props {
  where: string[];
  /** The items that pass these conditions, and whatever else narrows them. */
  passing: (where: string[]) => Int32Array;
  onChange: (where: string[]) => void;
}

const MOST_STRETCHES = 90;
const MOST_LISTED = 40;
const COUNTS_AFTER_MS = 200;

/** Conditions, by ticking an attribute's values or by typing. */
export function ConditionEditor(props: Props) {
  const { attributes } = useWorkbench().items;
  const [name, setName] = useState<string>();
  const attribute = attributes.find((each) => each.name === name) ?? attributes[0];
  return (
    <Stack gap="xs">
      <Choice
        size="xs"
        label="Attribute"
        choices={choicesOf(attributes)}
        value={attribute.name}
        onChange={setName}
      />
      <Values key={attribute.name} attribute={attribute} {...props} />
      <TypedCondition {...props} />
    </Stack>
  );
}

/** Each value's count is under the other conditions, so it is what ticking it would add. */
function Values({ attribute, where, passing, onChange }: Props & { attribute: Attribute }) {
  const [sought, setSought] = useState('');
  const facet = useMemo(() => facetOf(attribute, MOST_STRETCHES), [attribute]);
  const samples = useMemo(() => itemOfEachPart(attribute, facet), [attribute, facet]);
  const { attributes } = useWorkbench().items;
  const [own, others] = splitBy(attribute, where, attributes);
  // The counts follow, so that the images need not wait for them.
  const [asked] = useDebouncedValue(
    useMemo(() => ({ where, passing }), [where, passing]),
    COUNTS_AFTER_MS,
  );
  const counts = useMemo(
    () => countParts(facet, asked.passing(splitBy(attribute, asked.where, attributes)[1])),
    [facet, asked, attribute, attributes],
  );
  const tests = conditionsIn(own, attributes);
  const chosen =
    own.length > 0
      ? range(counts.length).filter(
          (part) => samples[part] >= 0 && tests.every(({ passes }) => passes(samples[part])),
        )
      : [];
  const choose = (parts: number[]): void => onChange([...others, ...conditionsFor(attribute, facet, parts)]);

  if (facet.isContinuous) {
    const isChosen = (part: number): boolean => own.length === 0 || chosen.includes(part);
    return (
      <>
        <FacetChart
          label={`Images by ${attribute.name}`}
          facet={facet}
          series={[
            {
              title: 'images',
              counts,
              colour: (part) => (isChosen(part) ? 'var(--accent)' : 'var(--mantine-color-gray-5)'),
            },
          ]}
          onChoose={(part, adds) =>
            choose(adds ? [...chosen.filter((other) => other < counts.length - 1), part] : [part])
          }
        />
        <SmallPrint>Click a bar, and another with Shift for all between.</SmallPrint>
      </>
    );
  }

  const present = range(counts.length).filter((part) => counts[part] > 0);
  const fitting = present.filter((part) =>
    facet.parts[part].title.toLowerCase().includes(sought.toLowerCase()),
  );
  const listed =
    fitting.length > MOST_LISTED ? sort(fitting, (part) => -counts[part]).slice(0, MOST_LISTED) : fitting;
  return (
    <>
      {present.length > MOST_LISTED && (
        <TextInput
          size="xs"
          aria-label="Find a value"
          placeholder={`Find among ${number(present.length)} values`}
          value={sought}
          onChange={({ target }) => setSought(target.value)}
        />
      )}
      <ScrollArea.Autosize mah={176} type="auto" offsetScrollbars="present">
        <Stack role="group" aria-label={attribute.name} gap={6} p={2}>
          {listed.map((part) => (
            <Group key={part} justify="space-between" wrap="nowrap" gap="xs">
              <Checkbox
                size="xs"
                label={facet.parts[part].title}
                checked={chosen.includes(part)}
                onChange={({ target }) =>
                  choose(target.checked ? [...chosen, part] : chosen.filter((other) => other !== part))
                }
              />
              <SmallPrint>{number(counts[part])}</SmallPrint>
            </Group>
          ))}
        </Stack>
      </ScrollArea.Autosize>
    </>
  );
}

/** −1 for a part that has none. */
function itemOfEachPart({ data }: Attribute, { parts, partOf }: Facet): Int32Array {
  const samples = new Int32Array(parts.length).fill(-1);
  for (let id = 0; id < data.length; id++) samples[partOf(id)] = id;
  return samples;
}

function TypedCondition({ where, onChange }: Props) {
  const { attributes } = useWorkbench().items;
  const [text, setText] = useState('');
  const [problem, setProblem] = useState<string>();
  function add(): void {
    const condition = conditionIn(text.trim(), attributes);
    if ('problem' in condition) return setProblem(textOf(condition.problem));
    onChange([...new Set([...where, text.trim()])]);
    setText('');
  }
  return (
    <TextInput
      size="xs"
      label="Or type a condition, and press Enter"
      placeholder="Such as Taken>=2026-03-01"
      value={text}
      error={problem}
      onChange={({ target }) => {
        setText(target.value);
        setProblem(undefined);
      }}
      onKeyDown={({ key }) => key === 'Enter' && text.trim() && add()}
    />
  );
}
