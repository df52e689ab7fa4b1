import { Bookmark } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { i18n } from '#i18n';
import { InputError } from '../../errors';
import { send } from '../../platform/messaging';
import { failure, remote } from '../../platform/rpc';
import type { Confirmation, TabRemembering } from '../../protocol/remember';
import { Button } from '../base/button';
import layout from '../base/layout.module.css';
import { Notice } from '../base/notice';
import { CopyMemory } from '../story/rescue';

const background = remote<TabRemembering>(
  async (call) => (await send('remember', call)) ?? failure(new InputError('extension.restarting')),
);

/** What the shortcuts and the context menu do, for a writer who has neither. */
export function TouchActions({ story, tabId }: { story: string; tabId: number }) {
  const [told, setTold] = useState<Confirmation>();
  const undo = told?.undo;
  return (
    <>
      <div class={layout.row}>
        <Button icon={Bookmark} onClick={() => background.addSelection(tabId).then(setTold)}>
          {i18n.t('remember.selection')}
        </Button>
        <CopyMemory story={story} />
      </div>
      {told && (
        <Notice>
          <p role="alert">
            {told.message} {told.fact && <q dir="auto">{told.fact}</q>}
          </p>
          {undo && (
            <Button onClick={() => background.undo(tabId, undo).then(setTold)}>{i18n.t('remember.undo')}</Button>
          )}
        </Notice>
      )}
    </>
  );
}
