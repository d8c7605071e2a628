import { Button, Checkbox, Group, Kbd, NativeSelect, Slider } from '@mantine/core';
import { useWindowEvent, type HotkeyItem } from '@mantine/hooks';
import { SmallButton } from '../../../renderer/components/buttons';
import { SmallPrint } from '../../../renderer/components/text';
import { ClassButtons, digitKeys } from '../../../renderer/editors/ClassButtons';
import { doneKey, FinishButtons } from '../../../renderer/editors/finishing';
import { LABEL_FIELD, LabelField } from '../../../renderer/editors/LabelField';
import type { EditorProps } from '../../../renderer/editors/task-page';
import { count } from '../../../renderer/format';
import { MaskCanvas } from './MaskCanvas';
import { RADII, useTools, type Tool } from './use-tools';

const TOOLS: Record<Tool, { label: string; key: string; advice: string }> = {
  click: {
    label: 'Click',
    key: 'C',
    advice:
      'Drag a box around an object, or click on it. Then a click adds to its mask, and one with Shift takes away.',
  },
  brush: {
    label: 'Brush',
    key: 'D',
    advice: 'Paint on the mask. With Shift the brush erases, and [ and ] change its size.',
  },
  eraser: { label: 'Eraser', key: 'E', advice: 'Erase from the mask, or with none chosen, from them all.' },
  polygon: {
    label: 'Polygon',
    key: 'P',
    advice: 'Click each corner, and then the first again. Backspace takes the last one back.',
  },
};
const RADIUS_STEP = 1.3;

export function MaskEditor({ children, ...editor }: EditorProps) {
  const { image, working, classes, mayAddClasses, assistant, onStep, onPen } = editor;
  const { chosen, isPicked } = working;
  const { objects } = working.label;
  const pen = editor.pen ?? classes.at(0)?.name;
  const tools = useTools(editor, pen);
  const { tool, radius, corners, change } = tools;

  const choose = (place?: number): void => void (place !== chosen && onStep({ kind: 'choose', place }));
  function pick(name: string): void {
    onPen(name);
    if (isPicked) onStep({ kind: 'reclass', name });
    else choose();
  }
  function take(next: Tool): void {
    if (next === 'click' && !assistant?.canOutline) assistant?.setUp();
    change({ tool: next });
  }
  function remove(): void {
    if (corners.length > 0) tools.setCorners(corners.slice(0, -1));
    else if (chosen !== undefined) onStep({ kind: 'remove' });
  }
  /** What is half drawn is not in the label yet, and must not be left out of it unseen. */
  function finish(): void {
    if (corners.length > 0) tools.closePolygon();
    else if (!tools.isWaiting) editor.onDone();
  }
  // Before the host, to which this key means the last whole step.
  useWindowEvent(
    'keydown',
    (event) => {
      if (corners.length === 0 || event.key !== 'z' || !(event.ctrlKey || event.metaKey)) return;
      event.stopImmediatePropagation();
      remove();
    },
    { capture: true },
  );
  const resize = (factor: number) => (): void =>
    change({ radius: Math.min(RADII.most, Math.max(RADII.least, radius * factor)) });

  const offered = (Object.keys(TOOLS) as Tool[]).filter((one) => one !== 'click' || assistant);
  const marked = isPicked ? objects[chosen ?? NaN]?.class : pen;
  const controls = (
    <>
      <Button.Group aria-label="Tool">
        {offered.map((one) => (
          <Button
            key={one}
            size="xs"
            flex={1}
            px={4}
            variant={one === tool ? 'light' : 'default'}
            aria-pressed={one === tool}
            aria-keyshortcuts={TOOLS[one].key}
            title={`Key ${TOOLS[one].key}`}
            data-part
            onClick={() => take(one)}
          >
            {TOOLS[one].label}
          </Button>
        ))}
      </Button.Group>
      {(tool === 'brush' || tool === 'eraser') && (
        <Slider
          thumbLabel="Size of the brush"
          size="sm"
          label={null}
          min={RADII.least}
          max={RADII.most}
          value={radius}
          onChange={(value) => change({ radius: value })}
        />
      )}
      <SmallPrint>
        {pen === undefined ? (
          'Type a class first.'
        ) : (
          <>
            {TOOLS[tool].advice} <Kbd size="xs">N</Kbd> or a class starts the next mask, and a click with{' '}
            <Kbd size="xs">Alt</Kbd> chooses one.
          </>
        )}
      </SmallPrint>
      <ClassButtons toggles coloured classes={classes} marked={marked ? [marked] : []} onChoose={pick} />
      <LabelField
        id={LABEL_FIELD}
        title={`Class of ${isPicked ? 'this' : 'the next'} mask`}
        classes={classes}
        mayAdd={mayAddClasses}
        onChoose={pick}
      />
      <Group gap={6} wrap="nowrap">
        <NativeSelect
          aria-label="The mask to change"
          size="xs"
          flex={1}
          data={[
            { value: '', label: 'A new mask' },
            ...objects.map((object, place) => ({
              value: String(place),
              label: `Mask ${place + 1}: ${object.class}`,
            })),
          ]}
          value={chosen ?? ''}
          onChange={({ target: { value } }) => choose(value === '' ? undefined : Number(value))}
        />
        <SmallButton data-part disabled={chosen === undefined} aria-keyshortcuts="Delete" onClick={remove}>
          Delete it
        </SmallButton>
      </Group>
      <Checkbox
        size="xs"
        label="Keep behind the other masks"
        checked={tools.isBehind}
        onChange={({ target }) => change({ isBehind: target.checked })}
      />
      <FinishButtons {...editor} onDone={finish} holds={count(objects.length, 'mask')} />
    </>
  );
  return children({
    canvas: image && (
      <MaskCanvas key={image.id} {...{ image, working, classes, tools, onStep }} hasPen={pen !== undefined} />
    ),
    controls,
    onClass: pick,
    hotkeys: [
      ...digitKeys(classes, pick),
      ...offered.map((one): HotkeyItem => [TOOLS[one].key, () => take(one)]),
      doneKey(finish),
      ['N', () => choose()],
      ['[', resize(1 / RADIUS_STEP)],
      [']', resize(RADIUS_STEP)],
      ['Delete', remove],
      ['Backspace', remove],
    ],
  });
}
