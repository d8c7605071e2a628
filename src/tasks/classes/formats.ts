import { max, sum } from 'd3-array';
import { tagged } from '../../main/formats/answers/answers';
import { wholeCells } from '../../main/formats/label-tables/tag-lists';
import { markup } from '../../main/formats/reports/markup';
import type { TaskFormats } from '../../main/formats/task-formats';
import { sheetWriter } from '../../main/formats/vendors/folder';
import { labelStudioControl } from '../../main/formats/vendors/label-studio';
import { dataset } from './dataset';

export const formats: TaskFormats = {
  labelIn: ({ label, classOfNothing }) => (classOfNothing ? tagged([classOfNothing]) : label),
  cellParser: wholeCells,
  prefersFlags: () => false,
  chancesOf(logits) {
    const largest = max(logits) ?? 0;
    const odds = logits.map((logit) => Math.exp(logit - largest));
    const total = sum(odds);
    return odds.map((value) => value / total);
  },

  request: 'give each image one class',
  fewestClasses: 2,
  drawsMasks: false,
  folder: sheetWriter(
    markup`Fill in <code>label</code> with one class from <code>classes.txt</code>. Leave it empty if you cannot tell.`,
    ([name]) => name,
  ),
  labelStudio: { control: labelStudioControl('Choices', markup`choice="single"`, 'Choice') },
  cvat: {
    shape: 'tag',
    howToLabel: markup`In Tag annotation mode, give each image one tag. Give none if you cannot tell.`,
    statements: [],
  },
  groundTruth: { jobType: 'an Image Classification (Single Label)', classesInConsole: 30 },
  datasets: { dataset },
};
