import { ActionIcon, Paper, Tooltip } from '@mantine/core';
import { IconFocusCentered, IconLasso, IconMinus, IconPlus } from '@tabler/icons-react';
import { pointer, range } from 'd3';
import { useEffect, useEffectEvent, useRef, useState, type MouseEvent, type PointerEvent } from 'react';
import { IconButton } from '../components/buttons';
import { browsingKeys } from '../explorer/shortcuts';
import type { Explorer } from '../explorer/use-explorer';
import { Thumbnails } from '../pictures/Thumbnails';
import { useWorkbench } from '../workbench/workbench';
import { MapCanvas, type Scene } from './map-canvas';
import classes from './Map.module.css';
import type { Point } from './viewport';

const REACH = 12;
const RING = 48;
const STEP = { pan: 60, zoom: 1.5 };

interface Props {
  points: Float32Array;
  scene: Scene;
  explorer: Explorer;
}

export function Plot({ points, scene, explorer }: Props) {
  const { items } = useWorkbench();
  const { shown, selection } = explorer;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [map, setMap] = useState<MapCanvas>();
  const [lassoing, setLassoing] = useState(false);
  const [outline, setOutline] = useState<Point[]>();
  const [hovered, setHovered] = useState<number>();
  const justDrew = useRef(false);

  const pans = useEffectEvent(({ shiftKey }: { shiftKey: boolean }) => !shiftKey && !lassoing);
  useEffect(() => {
    const made = new MapCanvas(canvas.current as HTMLCanvasElement, points, {
      pans: (event) => pans(event),
      onMove: () => setHovered(undefined),
    });
    setMap(made);
    return () => made.dispose();
  }, [points]);
  useEffect(() => map?.show(scene), [map, scene]);

  const idAt = (event: MouseEvent): number | undefined =>
    map?.viewport.nearest(points, shown, pointer(event), REACH);
  function selectWithin(polygon: Point[], adds: boolean): void {
    const caught = map?.viewport.inside(points, shown, polygon) ?? [];
    if (caught.length > 0) explorer.selectAll(adds ? [...selection.ids, ...caught] : caught);
  }

  function onPointerDown(event: PointerEvent): void {
    justDrew.current = false;
    if (event.button !== 0 || !(event.shiftKey || lassoing)) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    setHovered(undefined);
    setOutline([pointer(event)]);
  }

  function onPointerMove(event: PointerEvent): void {
    if (outline) setOutline([...outline, pointer(event)]);
    else setHovered(event.buttons === 0 ? idAt(event) : undefined);
  }

  function onPointerUp(event: PointerEvent): void {
    justDrew.current = outline !== undefined && outline.length > 2;
    if (outline) selectWithin(outline, event.ctrlKey || event.metaKey);
    setOutline(undefined);
  }

  function onClick(event: MouseEvent): void {
    if (justDrew.current) return;
    const id = idAt(event);
    explorer.select(
      id === undefined ? selection.cell : shown.indexOf(id),
      id !== undefined && (event.ctrlKey || event.metaKey) ? 'toggle' : 'only',
    );
    if (id !== undefined && event.detail === 2) explorer.setViewer('viewing');
  }

  function selectRing(): void {
    const { width = 0, height = 0 } = map?.viewport ?? {};
    selectWithin(
      range(0, 2 * Math.PI, 0.2).map((angle) => [
        width / 2 + RING * Math.cos(angle),
        height / 2 + RING * Math.sin(angle),
      ]),
      false,
    );
  }

  const tools = [
    { label: 'Zoom in (I)', icon: IconPlus, key: 'I', run: () => map?.zoomBy(STEP.zoom) },
    { label: 'Zoom out (O)', icon: IconMinus, key: 'O', run: () => map?.zoomBy(1 / STEP.zoom) },
    { label: 'Show all (Home)', icon: IconFocusCentered, key: 'Home', run: () => map?.reset() },
  ];
  const onKeyDown = browsingKeys(explorer, [
    ['ArrowLeft', () => map?.pan(STEP.pan, 0)],
    ['ArrowRight', () => map?.pan(-STEP.pan, 0)],
    ['ArrowUp', () => map?.pan(0, STEP.pan)],
    ['ArrowDown', () => map?.pan(0, -STEP.pan)],
    ['space', selectRing],
    ...tools.map(({ key, run }): [string, () => void] => [key, run]),
  ]);

  const preview = hovered !== undefined && (
    <Paper role="tooltip" aria-label="Preview" withBorder shadow="md" p={4} w={132}>
      <Thumbnails
        ids={[hovered]}
        columns={1}
        captions={[items.labelOf(hovered) ?? (items.classOf(hovered)?.concat('?') || '')]}
      />
    </Paper>
  );

  return (
    <div className={classes.map}>
      <Tooltip.Floating label={preview} disabled={!preview} offset={14} p={0} bg="none">
        <canvas
          ref={canvas}
          role="application"
          aria-label="Map of the pool"
          aria-description="Arrows move it, I and O zoom, and Space selects what is in the ring at its centre."
          tabIndex={0}
          className={classes.canvas}
          style={{ cursor: lassoing ? 'crosshair' : preview ? 'pointer' : 'grab' }}
          onPointerDown={onPointerDown}
          onPointerMove={onPointerMove}
          onPointerUp={onPointerUp}
          onPointerLeave={() => setHovered(undefined)}
          onClick={onClick}
          onKeyDown={onKeyDown}
        />
      </Tooltip.Floating>
      <svg className={classes.overlay} aria-hidden>
        <circle className={classes.ring} cx="50%" cy="50%" r={RING} />
        {outline && <polygon points={outline.join(' ')} />}
      </svg>
      <ActionIcon.Group className={classes.tools} orientation="vertical">
        <IconButton
          icon={IconLasso}
          variant={lassoing ? 'filled' : 'default'}
          label="Lasso"
          tip="Lasso (or hold Shift)"
          tipPosition="left"
          aria-pressed={lassoing}
          onClick={() => setLassoing(!lassoing)}
        />
        {tools.map(({ label, icon, run }) => (
          <IconButton key={label} {...{ label, icon }} variant="default" tipPosition="left" onClick={run} />
        ))}
      </ActionIcon.Group>
    </div>
  );
}
