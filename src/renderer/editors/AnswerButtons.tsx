import { onFirstClick, SmallButton } from '../components/buttons';
import { list } from '../format';
import type { ConflictEditorProps } from './task-page';

/** For answers that their words tell apart. */
export function AnswerButtons({ answers, onGive }: ConflictEditorProps) {
  return answers.map(({ label, words, annotators }) => (
    <SmallButton key={words} onClick={onFirstClick(() => onGive(label))}>
      It is {words}
      {annotators.length > 0 && `, as ${list(annotators)} ${annotators.length === 1 ? 'says' : 'say'}`}
    </SmallButton>
  ));
}
