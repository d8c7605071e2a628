// What the editor holds beside the label: its tool, and a polygon or a prompt that is not yet a step.
import { useEffect, useEffectEvent, useState } from 'react';
import { shapeOf, type MaskSize, type Point, type Prompt } from '../../../main/api/contract';
import type { Painting } from '../../../renderer/editors/painting';
import type { EditorProps } from '../../../renderer/editors/task-page';
import { polygonOf } from './strokes';

export type Tool = 'click' | 'brush' | 'eraser' | 'polygon';

/** In the screen's pixels. */
export const RADII = { least: 1, usual: 12, most: 80 };

type Asked = Omit<Painting, 'shape'> & { prompt: Prompt };

/** A sitting makes a new editor for each image, and the person's tool stays. */
let lastSettings = { tool: undefined as Tool | undefined, radius: RADII.usual, isBehind: false };

export function useTools(
  { image, working, assistant, upcoming, onStep }: Omit<EditorProps, 'children'>,
  pen: string | undefined,
) {
  const [settings, setSettings] = useState(lastSettings);
  const [draft, setDraft] = useState<{ id?: number; corners: Point[]; asked?: Asked }>({ corners: [] });
  const id = image?.id;
  if (draft.id !== id) setDraft({ id, corners: [] });
  const { corners, asked } = draft;
  const canOutline = assistant?.canOutline ?? false;
  const wanted = settings.tool ?? 'click';
  const tool = wanted === 'click' && !canOutline ? 'brush' : wanted;

  const ahead = tool === 'click' && id !== undefined ? [id, ...upcoming] : [];
  const prepare = useEffectEvent(() => assistant?.prepare(ahead));
  const aheadKey = ahead.join();
  useEffect(() => prepare(), [aheadKey]);

  const outline = useEffectEvent(({ prompt }: Asked) =>
    id === undefined ? undefined : assistant?.outline(id, prompt),
  );
  const paint = useEffectEvent((step: Painting) => onStep(step));
  useEffect(() => {
    let isWanted = true;
    if (asked)
      void outline(asked)?.then((mask) => {
        if (!isWanted) return;
        if (mask) paint({ ...asked, shape: shapeOf(mask) });
        setDraft((now) => ({ ...now, asked: undefined }));
      });
    return () => void (isWanted = false);
  }, [asked]);

  const size: MaskSize = [image?.height ?? 1, image?.width ?? 1];
  const painting = (erases: boolean): Omit<Painting, 'shape'> => ({
    kind: 'paint',
    mode: erases ? 'erase' : settings.isBehind ? 'behind' : 'over',
    size,
    name: pen ?? '',
  });
  const open = asked ?? working.prompted;

  return {
    ...settings,
    tool,
    corners,
    painting,
    prompt: open?.prompt,
    isWaiting: asked !== undefined,
    change: (some: Partial<typeof settings>): void => {
      setSettings((lastSettings = { ...settings, ...some }));
      if (some.tool) setDraft({ id, corners: [], asked });
    },

    /** A box starts anew. A click goes on with the mask that was just proposed. */
    ask({ box, clicks }: Prompt, drag: number): void {
      const goesOn = open?.prompt && !box && open.mode !== 'erase';
      // With no mask to go on with, a click that takes away erases what is under it.
      const erases = clicks.some(({ isInside }) => !isInside);
      const next: Asked = goesOn
        ? { ...open, prompt: { ...open.prompt, clicks: [...(open.prompt?.clicks ?? []), ...clicks] } }
        : {
            ...painting(erases),
            isNew: !erases && !working.isPicked,
            drag,
            prompt: { box, clicks: clicks.map(({ at }) => ({ at, isInside: true })) },
          };
      setDraft({ id, corners, asked: next });
    },

    setCorners: (now: Point[]): void => setDraft({ id, corners: now, asked }),
    closePolygon(): void {
      if (corners.length > 2)
        onStep({ ...painting(false), isNew: !working.isPicked, shape: polygonOf(corners) });
      setDraft({ id, corners: [], asked });
    },
  };
}

export type Tools = ReturnType<typeof useTools>;
