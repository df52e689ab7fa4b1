import type { MethodRule } from '../planner';
import type { Method, Settings } from '../settings';
import { auto } from './auto';
import { chapters } from './chapters';
import { layers } from './layers';
import { rolling } from './rolling';

const RULES: Record<Method, MethodRule> = { auto, chapters, layers, rolling };

export const methodRule = ({ method }: Pick<Settings, 'method'>): MethodRule => RULES[method];
