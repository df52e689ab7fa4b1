import { describe, expect, it } from 'vitest';
import { DEFAULT_SETTINGS, parseSetting, SETTING_NAMES } from '../../../lib/memory/settings';

describe('a typed setting', () => {
  it.each(SETTING_NAMES)('%s reads its own default back', (name) => {
    expect(parseSetting(name, String(DEFAULT_SETTINGS[name]))).toEqual({ [name]: DEFAULT_SETTINGS[name] });
  });

  it('may have spaces and capitals', () => {
    expect(parseSetting('plotPointSlots', ' 1, 1,2 ,5')).toEqual({ plotPointSlots: [1, 1, 2, 5] });
    expect(parseSetting('method', 'Layers ')).toEqual({ method: 'layers' });
  });

  it.each([
    ['budget', '', 'budget must be a whole number from 50 to 100000.'],
    ['budget', '2.5', 'budget must be a whole number'],
    ['method', 'best', 'method must be one of auto, chapters, layers, rolling.'],
    ['recall', 'maybe', 'recall must be true or false.'],
    ['plotPointSlots', '1,x', 'plotPointSlots must be'],
    ['chapterBreak', ' ', 'chapterBreak must be 1 to 100 characters.'],
    ['constructor', '1', 'There is no setting called "constructor".'],
  ])('%s=%s is refused with its cause', (name, typed, message) => {
    expect(() => parseSetting(name, typed)).toThrow(message);
  });
});
