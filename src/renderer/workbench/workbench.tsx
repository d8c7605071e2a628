import { useDidUpdate, useTimeout } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { createContext, use, useMemo, useState, type ReactNode } from 'react';
import { NamedItem, type LabelClass, type Status } from '../../main/api/contract';
import { useBackgroundJob } from '../engine/background';
import { api, queries, refresh } from '../engine/client';
import {
  attributesQuery,
  catalogueQuery,
  predictionsQuery,
  surveyQuery,
  verdictsQuery,
} from '../items/columns';
import { Items } from '../items/items';
import { usePreview } from '../preview/use-preview';
import { pageOf } from '../project/task-pages';
import { usePlace } from '../use-place';
import { UnsavedLabels } from '../viewer/unsaved-labels';
import { useEdits } from './use-edits';

type Workbench = NonNullable<ReturnType<typeof useSharedState>>;

const WorkbenchContext = createContext<Workbench | null>(null);

/** The first thumbnails, or the user's next label, come first. */
const SURVEY_DELAY_MS = 1500;
const NO_CLASSES: LabelClass[] = [];

/** What the steps of an open project share, and what goes on when the step changes. Undefined while it loads. */
function useSharedState(status: Status) {
  const [{ project, revision }, place] = [status, usePlace()];
  const { data: catalogue } = useQuery({ ...catalogueQuery(project), refetchOnMount: false });
  const { data: marks } = useQuery(queries.marks.queryOptions({ input: { project } }));
  // All that are on offer, also those with no label yet.
  const { data: classes = NO_CLASSES } = useQuery(queries.classes.queryOptions({ input: { project } }));
  const surveying = useBackgroundJob({
    key: String(revision),
    // A sitting needs the cores for its own model.
    enabled: status.items > 0 && place.sitting === undefined,
    delayMs: SURVEY_DELAY_MS,
    start: (call) => api.makeSurvey({ project }, call),
    afterwards: () => refresh('survey', 'health', 'scores', 'explain', 'packageContents'),
  });
  // The draft and the last survey are large, and reading them would hold up the first thumbnails.
  const [settled, setSettled] = useState(false);
  useTimeout(() => setSettled(true), SURVEY_DELAY_MS / 2, { autoInvoke: true });
  const { data: draft } = useQuery(queries.draft.queryOptions({ input: { project }, enabled: settled }));
  const { data: survey = null } = useQuery({ ...surveyQuery(project), enabled: settled });

  const { data: predictions = null } = useQuery({
    ...predictionsQuery(project),
    enabled: settled && status.predictions !== null,
  });
  // They are as large as the pool, so they are read again only when it has changed.
  const { data: attributes } = useQuery({
    ...attributesQuery(project),
    enabled: settled,
    refetchOnWindowFocus: false,
  });
  useDidUpdate(
    () => void refresh('attributes'),
    [JSON.stringify([status.items, status.metadata, status.poolFolders])],
  );
  const { data: clearances } = useQuery(verdictsQuery(project));
  // A table can change on disk at any time.
  useDidUpdate(() => void refresh('clearances'), [JSON.stringify(status.neverSend)]);
  const [wantsMap, setWantsMap] = useState(false);
  if (place.view === 'map' && !wantsMap) setWantsMap(true);
  const mapping = useBackgroundJob({
    key: surveying.result ?? '',
    enabled: status.items > 0 && wantsMap && surveying.result !== undefined,
    start: (call) => api.makeMap({ project }, call),
    afterwards: () => refresh('map'),
  });

  // Nothing is left of a stale audit, which has to be drawn anew.
  const picks = draft?.audit && draft.stale ? undefined : draft?.picks;
  const items = useMemo(
    () =>
      catalogue &&
      marks &&
      new Items(catalogue, marks, picks ?? [], survey, predictions, attributes, clearances),
    [catalogue, marks, picks, survey, predictions, attributes, clearances],
  );
  // The paths and hashes that have been loaded, by id.
  const [images] = useState(() => new Map<number, NamedItem>());
  const preview = usePreview(project);
  const edits = useEdits(project, marks?.lastEdit ?? null, preview.step);
  const [unsaved] = useState(() => new UnsavedLabels(sessionStorage, `unsaved ${status.key}`));
  const task = pageOf(status.task);
  return useMemo(
    () => items && { status, task, items, images, surveying, mapping, edits, unsaved, preview, classes },
    [status, task, items, images, surveying, mapping, edits, unsaved, preview, classes],
  );
}

export function WorkbenchProvider({ status, children }: { status: Status; children: ReactNode }) {
  const workbench = useSharedState(status);
  return workbench && <WorkbenchContext value={workbench}>{children}</WorkbenchContext>;
}

export function useWorkbench(): Workbench {
  return use(WorkbenchContext) as Workbench;
}
