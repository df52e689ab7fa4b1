/** The ways to Remember This: the context menu, the shortcut, the popup, and SillyTavern's own controls. */
import { browser } from 'wxt/browser';
import { i18n } from '#i18n';
import type { Library } from '../library/library';
import { isOwnPage, send, serveAnyone } from '../platform/messaging';
import { messageOf } from '../platform/rpc';
import type { AddedFact, Confirmation, PageRemembering, TabRemembering } from '../protocol/remember';
import { onMenuClick } from '../sites/remember/menu';
import { readSelection } from '../sites/remember/selection';
import type { PageConnection } from './page-connection';
import { remember, rememberFromPage, undoRemember } from './remember';

type Reach = (tabId: number) => Promise<[Library, PageConnection | undefined]>;

const refusal = (error: unknown): Confirmation => ({ message: messageOf(error) });
const confirmation = ({ fact, added }: Awaited<ReturnType<typeof remember>>): Confirmation => ({
  message: added ? i18n.t('remember.added') : i18n.t('remember.known'),
  fact,
  undo: added,
});

/** Call it as the worker starts. */
export function serveRemember(reach: Reach): void {
  async function addSelection(tabId: number, selected?: string): Promise<Confirmation> {
    const [library, page] = await reach(tabId);
    // A page with no story is not read at all.
    const excerpt = page?.story ? await readSelection(tabId, selected) : { text: '' };
    return remember(library, page, excerpt).then(confirmation, refusal);
  }

  async function undo(tabId: number, added: AddedFact): Promise<Confirmation> {
    const undone = () => ({ message: i18n.t('remember.undone') });
    return undoRemember(...(await reach(tabId)), added).then(undone, refusal);
  }

  async function addAndConfirm(tabId: number, selected?: string): Promise<void> {
    const args = [await addSelection(tabId, selected).catch(refusal)];
    // Where we have no script, the popup says so, and how to allow the site.
    if (!(await send('bridge', { method: 'confirm', args }, tabId))) await browser.action.openPopup().catch(() => {});
  }

  serveAnyone('remember', (sender): TabRemembering | PageRemembering | undefined => {
    if (isOwnPage(sender)) return { addSelection, undo };
    const tabId = sender.tab?.id;
    if (tabId === undefined) return undefined;
    return {
      add: async (sent) => rememberFromPage(...(await reach(tabId)), sender.origin, sent).then(confirmation, refusal),
      undo: (added: AddedFact) => undo(tabId, added),
    };
  });
  onMenuClick(addAndConfirm);
  browser.commands?.onCommand.addListener((command, tab) => {
    if (command === 'remember-selection' && tab?.id !== undefined) void addAndConfirm(tab.id);
  });
}
