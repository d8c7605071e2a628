import { Button, ColorSwatch, Group, Text, useComputedColorScheme } from '@mantine/core';
import { useSessionStorage } from '@mantine/hooks';
import { IconChartDots3 } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { sort } from 'd3';
import { useMemo } from 'react';
import { Awaiting } from '../components/Awaiting';
import type { Explorer } from '../explorer/use-explorer';
import { Choice } from '../fields/Choice';
import { number } from '../format';
import { mapQuery } from '../items/columns';
import { useWorkbench } from '../workbench/workbench';
import { colouringBy, colouringOf, COLOURINGS, type ColouringName } from './colourings';
import classes from './Map.module.css';
import { Plot } from './Plot';
import { groupsOf, densestOf, MAP_COLOURS, layersOf } from './scene';

const MOST_NAMES = 40;

export function MapView({ explorer }: { explorer: Explorer }) {
  const { status, surveying, mapping } = useWorkbench();
  const { data: points } = useQuery(mapQuery(status.project));
  if (points) return <Drawn points={points} explorer={explorer} />;
  return (
    <Awaiting
      job={surveying.result === undefined ? surveying : mapping}
      icon={IconChartDots3}
      subject="The map"
      text="It puts images that look alike close together. You can go on working meanwhile."
    />
  );
}

function Drawn({ points, explorer }: { points: Float32Array; explorer: Explorer }) {
  const { items, classes: offered } = useWorkbench();
  const { shown, selection, budget, usual } = explorer;
  const mapColours = MAP_COLOURS[useComputedColorScheme()];
  const [by, setBy] = useSessionStorage<string>({
    key: `colouring of ${usual.filter.scope}`,
    defaultValue: usual.sort === 'rank' ? 'batch' : 'class',
    getInitialValueInEffect: false,
  });

  const byAttribute = Object.fromEntries(
    items.attributes.map(({ name }) => [`attribute ${name}`, `By ${name}`]),
  );
  const groups = useMemo(() => {
    const attribute = items.attributes.find(({ name }) => by === `attribute ${name}`);
    const name = by in COLOURINGS ? (by as ColouringName) : 'class';
    return groupsOf(
      shown,
      attribute
        ? colouringBy(attribute, shown)
        : colouringOf(
            name,
            items,
            offered.filter(({ labels }) => labels > 0),
            budget,
          ),
    );
  }, [shown, by, items, offered, budget]);
  const selected = selection.ids.size > 1 ? selection.ids : undefined;
  const layers = useMemo(
    () => layersOf(points, { all: items.catalogue.ids, groups, selected }, mapColours),
    [points, items, groups, selected, mapColours],
  );
  const names = useMemo(() => {
    const named = by === 'class' ? sort(groups, ({ ids }) => -ids.length).filter(({ plain }) => !plain) : [];
    return named.slice(0, MOST_NAMES).map(({ title, ids }) => ({ text: title, id: densestOf(points, ids) }));
  }, [by, groups, points]);
  const cursor = selected ? undefined : selection.cursor;
  const scene = useMemo(() => ({ layers, names, cursor, mapColours }), [layers, names, cursor, mapColours]);

  return (
    <div className={classes.view}>
      <Plot points={points} scene={scene} explorer={explorer} />
      <div className={classes.legend}>
        <Choice<string>
          size="xs"
          w={128}
          flex="none"
          aria-label="Colour"
          choices={{ ...COLOURINGS, ...byAttribute }}
          value={by}
          onChange={setBy}
        />
        <Group
          role="group"
          aria-label="Legend"
          gap={0}
          mih={30}
          mah={72}
          flex={1}
          style={{ overflowY: 'auto' }}
        >
          {groups.map(({ title, colour, ids, plain }) => (
            <Button
              key={plain ? '' : title}
              variant="subtle"
              color="gray"
              c="inherit"
              size="compact-xs"
              h={24}
              fw={400}
              title="Select these"
              leftSection={<ColorSwatch color={colour} size={9} withShadow={false} />}
              onClick={() => explorer.selectAll(ids)}
            >
              {title}
              <Text span inherit c="dimmed" ml={5}>
                ({number(ids.length)})
              </Text>
            </Button>
          ))}
        </Group>
      </div>
    </div>
  );
}
