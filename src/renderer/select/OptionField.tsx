import { DEFAULT_SUBSETS, type StrategyOptions } from '../../main/api/contract';
import { Choice } from '../fields/Choice';
import { NumberField } from '../fields/NumberField';
import { WantField } from './WantField';

interface Props {
  name: keyof StrategyOptions;
  options: StrategyOptions;
  onChange: (options: StrategyOptions) => void;
}

const LISTS = {
  aim: {
    label: 'Aim for',
    choices: {
      classes: 'Every class equally',
      pool: 'Images like the pool',
      rare: 'What is rare in the pool',
    },
  },
  utilityModel: {
    label: 'Utility model',
    description: "DeepSets is the paper's. It passes over classes that the labels lack.",
    choices: { coverage: 'Learned coverage', deepsets: 'DeepSets' },
  },
  solver: {
    label: 'Solver',
    description: 'The knapsack programme is for pools of up to 2,000.',
    choices: { greedy: 'Greedy', knapsack: 'Knapsack programme' },
  },
  proxy: {
    label: 'Proxy model',
    description: 'A network takes seconds for each subset. Lower their number first.',
    choices: { logistic: 'Logistic regression', cnn: 'Small CNN', lenet: 'LeNet' },
  },
  utilityFeatures: {
    label: 'The utility model reads',
    choices: {
      principal: 'Principal components',
      plain: 'The features as they are',
      lenet: 'LeNet features',
    },
  },
};

const NUMBERS = {
  subsets: { label: 'Subsets', min: 20, max: 100_000 },
  topK: {
    label: 'Top-k accuracy',
    description: 'A proxy is right if the class is among its k best.',
    min: 1,
  },
  beta: { label: 'Most uncertain images (β)', placeholder: 'All', min: 1 },
};

export function OptionField({ name, options, onChange }: Props) {
  const set = (value?: string | number | string[]): void => onChange({ ...options, [name]: value });
  const setModel = (utilityModel: keyof typeof DEFAULT_SUBSETS): void =>
    onChange({
      ...options,
      utilityModel,
      subsets: DEFAULT_SUBSETS[utilityModel],
      utilityFeatures: undefined,
    });
  if (name === 'utilityFeatures' && options.utilityModel === 'coverage') return null;
  switch (name) {
    case 'want':
      return <WantField wanted={options.want} onChange={set} />;
    case 'aim':
      return (
        <Choice {...LISTS.aim} disabled={options.want !== undefined} value={options.aim} onChange={set} />
      );
    case 'utilityModel':
      return <Choice {...LISTS.utilityModel} value={options.utilityModel} onChange={setModel} />;
    case 'subsets':
    case 'topK':
      return <NumberField {...NUMBERS[name]} value={options[name]} onCommit={set} />;
    case 'beta':
      return <NumberField {...NUMBERS.beta} value={options.beta} onCommit={set} onClear={set} />;
    default:
      return <Choice<string> {...LISTS[name]} value={options[name]} onChange={set} />;
  }
}
