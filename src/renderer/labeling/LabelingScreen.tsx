import { Button } from '@mantine/core';
import { IconLayoutGrid } from '@tabler/icons-react';
import { useEffect, useState } from 'react';
import { classesOf, finish, type Subject, type Worklist } from '../../main/api/contract';
import { SmallButton } from '../components/buttons';
import { Awaiting } from '../components/Awaiting';
import { useBackgroundJob } from '../engine/background';
import { api, describeFailure, pictureUrl, queryClient, refresh } from '../engine/client';
import { useAssistant } from '../machine/assistant';
import { SittingView } from '../sitting/SittingView';
import { SittingStore } from '../sitting/store';
import { goTo, goToStep, usePlace } from '../use-place';
import { useWorkbench } from '../workbench/workbench';
import { titleOf } from './subjects';

/** The model is fitted again when the labels have grown by so many, or by such a share. Fewer would not change its mind. */
const GROWTH = { labels: 10, share: 0.05 };

/** The window's sitting: a batch to label, or labels to review. */
export function LabelingScreen({ subject }: { subject: Subject }) {
  const { project } = useWorkbench().status;
  const loading = useBackgroundJob({
    key: 'once',
    start: (call) => api.worklist({ project, subject }, call),
  });
  if (loading.result) return <Labeling subject={subject} worklist={loading.result} />;
  return (
    <Awaiting
      job={loading}
      icon={IconLayoutGrid}
      subject="The first screen"
      text="The images are sorted by what the model takes them for."
    />
  );
}

function Labeling({ subject, worklist }: { subject: Subject; worklist: Worklist }) {
  const { status, task, classes, edits } = useWorkbench();
  const [{ project }, place, title] = [status, usePlace(), titleOf(subject)];
  const batch = subject.kind === 'batch' ? subject.id : undefined;
  const assistant = useAssistant();
  const [saved, setSaved] = useState(0);
  const [store] = useState(() => {
    const known = new Set(classes.map(({ name }) => name));
    return new SittingStore(
      { ...worklist, hasLastLook: task.grid.lastLook !== undefined },
      {
        async save(answers) {
          const edit = await finish(api.saveAnswers({ project, batch, answers }));
          setSaved((before) => before + answers.length);
          const before = known.size;
          for (const { label } of answers) for (const name of label ? classesOf(label) : []) known.add(name);
          if (known.size > before) void refresh('classes');
          return edit;
        },
        takeBack: (edit) => finish(api.takeAnswersBack({ project, edit })),
        scratch: { storage: sessionStorage, key: `sitting ${status.key} ${title}` },
      },
    );
  });
  // No other figure is in view meanwhile, and on a large pool they take long to read.
  const { forget } = edits;
  useEffect(
    () => () => {
      forget();
      void store.keep().then(() => queryClient.invalidateQueries());
    },
    [store, forget],
  );

  const [{ labeled }] = useState(status);
  const fits = Math.floor(Math.min(saved / GROWTH.labels, Math.log1p(saved / labeled) / GROWTH.share));
  const { result: guesses } = useBackgroundJob({
    key: String(fits),
    enabled: batch !== undefined && fits > 0,
    start: (call) => api.guessBatch({ project, batch: batch ?? 0 }, call),
  });
  useEffect(() => guesses && store.setGuesses(guesses), [store, guesses]);

  return (
    <SittingView
      {...{ title, store, task, classes }}
      mayAddClasses
      // Which images get a guess is the worklist's to say.
      assistant={{ ...assistant, guess: undefined }}
      isPaused={false}
      urlOf={({ source }, size) => pictureUrl(status, { hash: source }, size)}
      explain={(failure) => `Your last answers are not saved yet. ${describeFailure(failure)}`}
      tools={<SmallButton onClick={() => goTo({ ...place, sitting: undefined })}>Close</SmallButton>}
      ending={<Button onClick={() => goToStep('results')}>See the results</Button>}
    />
  );
}
