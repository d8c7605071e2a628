import { placeFromHash, Subject, type Place } from '../../main/api/contract';
import { goTo } from '../use-place';

/** Over the step that is open, which it comes back to. */
export function openSitting(subject: Subject): void {
  goTo({
    ...placeFromHash(location.hash),
    sitting: 'id' in subject ? `${subject.kind}-${subject.id}` : subject.kind,
  });
}

export function subjectAt({ sitting }: Place): Subject | undefined {
  const [kind, id] = sitting?.split('-') ?? [];
  return Subject.safeParse({ kind, id: Number(id) }).data;
}

export function titleOf(subject: Subject): string {
  if ('id' in subject)
    return subject.kind === 'batch' ? `Batch ${subject.id}` : `Review of delivery ${subject.id}`;
  return subject.kind === 'suspects' ? 'Review of suspect labels' : 'Review of the model’s labels';
}
