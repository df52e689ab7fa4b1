import type { MethodRule } from '../planner';
import type { Method } from '../settings';
import { auto } from './auto';
import { chapters } from './chapters';
import { layers } from './layers';
import { rolling } from './rolling';

export const METHOD_RULES: Record<Method, MethodRule> = { auto, chapters, layers, rolling };
