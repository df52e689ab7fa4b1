import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { withBlock } from '../../../lib/sites/field/block';
import { BlockKeeper } from '../../../lib/sites/field/block-keeper';
import { memoryOf } from '../../support/memories';

const prepared = (text: string) => ({ serial: 1, reach: 1, memory: memoryOf(text) });

function keeperOf(traits = {}) {
  const host = { delivered: vi.fn(), trouble: vi.fn() };
  const field = {
    value: 'Mine.',
    read: () => field.value,
    inUse: () => false,
    write: vi.fn((value) => Boolean(Object.assign(field, { value }))),
    ...traits,
  };
  return { host, field, keeper: new BlockKeeper(host, field) };
}

describe('the keeper of a block', () => {
  beforeEach(() => vi.useFakeTimers());
  afterEach(() => vi.useRealTimers());

  it('touches nothing until it is told what the block should be', async () => {
    const { field, keeper } = keeperOf({ value: withBlock('Mine.', 'From the last visit.') });
    keeper.check(field.value);
    await vi.runAllTimersAsync();
    expect(field.write).not.toHaveBeenCalled();
  });

  it('reports a delivery only once it has read it back', async () => {
    const { host, keeper } = keeperOf();
    await keeper.set(prepared('Ours.'));
    expect(host.delivered).not.toHaveBeenCalled();
    await vi.runAllTimersAsync();
    expect(host.delivered).toHaveBeenCalledOnce();
  });

  it('does not fight a field that takes no notice', async () => {
    const { host, field, keeper } = keeperOf({ write: vi.fn(() => true) });
    await keeper.set(prepared('Ours.'));
    await vi.runAllTimersAsync();
    keeper.check(field.value);
    await vi.runAllTimersAsync();
    expect(field.write).toHaveBeenCalledOnce();
    expect(host.trouble).toHaveBeenCalledWith('cannot-deliver', 'not-read-back');
    expect(host.delivered).not.toHaveBeenCalled();
  });

  it("puts back the writer's text when a field keeps only its end", async () => {
    const { host, field, keeper } = keeperOf();
    field.write = (value) => Boolean(Object.assign(field, { value: value.slice(-40) }));
    await keeper.set(prepared('Odo rowed across the river.'));
    await vi.runAllTimersAsync();
    expect(field.value).toBe('Mine.');
    expect(host.trouble).toHaveBeenCalledWith('cannot-deliver', 'field-too-small');
  });

  it("puts back the writer's text when a field loses only that", async () => {
    const { field, keeper } = keeperOf();
    const limit = withBlock('', 'Ours.').length + 4;
    field.write = (value) => Boolean(Object.assign(field, { value: value.slice(-limit) }));
    await keeper.set(prepared('Ours.'));
    await vi.runAllTimersAsync();
    expect(field.value).toBe('Mine.');
  });

  it.each([
    ['end', (value) => value.slice(0, 50)],
    ['start', (value) => value.slice(-50)],
  ])("does not take a block cut at its %s for the writer's text when a new memory follows at once", async (_, cut) => {
    const { field, keeper } = keeperOf();
    field.write = (value) => Boolean(Object.assign(field, { value: cut(value) }));
    await keeper.set(prepared('Odo rowed across the wide river at dawn.'));
    await keeper.set(prepared('Marit rowed across the wide river at dusk.'));
    await vi.runAllTimersAsync();
    expect(field.value).toBe('Mine.');
  });

  it('is not fooled by a stale read when an edit is undone at once', async () => {
    const before = withBlock('Mine.', 'Before.');
    const { field, keeper } = keeperOf({ read: () => before });
    await keeper.set(prepared('After.'));
    await keeper.set(prepared('Before.'));
    expect(field.value).toBe(before);
  });

  it('writes nothing into the next story when it is closed during a read', async () => {
    const { field, keeper } = keeperOf();
    field.read = async () => {
      keeper.close();
      return 'Of the next story.';
    };
    await keeper.set(prepared('Ours.'));
    expect(field.write).not.toHaveBeenCalled();
  });
});
