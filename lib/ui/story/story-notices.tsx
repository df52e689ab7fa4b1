import { FolderOpen, X } from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import { i18n } from '#i18n';
import { models } from '../../engines/client';
import { serverModelId } from '../../engines/model-id';
import type { Notice as StoryNotice } from '../../protocol/status';
import type { StoryView } from '../../protocol/views';
import { Button, FileButton } from '../base/button';
import { DialogButton } from '../base/dialog';
import { Fold } from '../base/fold';
import { formatCount } from '../base/format';
import layout from '../base/layout.module.css';
import { Notice } from '../base/notice';
import { transfer } from '../transfer';
import { tell } from '../use-view';
import { dismiss, forgetMended, isDismissed } from './dismissed';
import { MessageSummariesNotice } from './import-notes';
import { ContinuedNotice, ForkNotice, HiddenNotice } from './past-notices';
import { StoryPicker } from './story-picker';

interface Props {
  story: StoryView;
  tabId?: number;
  /** Stands in for the file chooser, which would close a popup. */
  onImportElsewhere?(): unknown;
}

const CAUTIONS: StoryNotice['code'][] = ['changed', 'over-budget', 'dropped', 'partial', 'fell-back'];

const isCaution = ({ code }: StoryNotice) => CAUTIONS.includes(code);

/** Cautions come first. A dismissed notice stays within reach in the dashboard, since it may hold a way to undo something. */
export function StoryNotices({ most, ...props }: Props & { most?: number }) {
  const { id, notices } = props.story;
  useEffect(() => forgetMended(id, notices), [id, notices]);
  const dismissed = notices.filter((notice) => isDismissed(id, notice));
  const due = notices.filter((notice) => !dismissed.includes(notice)).sort((a, b) => +isCaution(b) - +isCaution(a));
  const [shown, more] = [due.slice(0, most), due.slice(most ?? due.length)];
  const list = (some: StoryNotice[]) =>
    some.map((notice) => (
      <Notice
        key={notice.code}
        tone={isCaution(notice) ? 'caution' : undefined}
        corner={
          some !== dismissed && (
            <Button look="quiet" icon={X} label={i18n.t('notice.dismiss')} onClick={() => dismiss(id, notice)} />
          )
        }
      >
        <Words notice={notice} {...props} />
      </Notice>
    ));
  return (
    <>
      {list(shown)}
      {more.length > 0 && <Fold title={i18n.t('notice.more', more.length)}>{list(more)}</Fold>}
      {!most && dismissed.length > 0 && (
        <Fold title={i18n.t('notice.dismissed', dismissed.length)}>{list(dismissed)}</Fold>
      )}
    </>
  );
}

function Words({ notice, story: view, tabId, onImportElsewhere }: Props & { notice: StoryNotice }) {
  const story = view.id;
  switch (notice.code) {
    case 'cut':
      return (
        <>
          <p>{i18n.t(`notice.${notice.assumed}`, { passages: formatCount('passages', notice.passages) })}</p>
          <Button onClick={() => tell('reverseCut', { story })}>{i18n.t(`notice.reverse.${notice.assumed}`)}</Button>
        </>
      );
    case 'hidden':
      return <HiddenNotice story={view} {...notice} />;
    case 'forked':
      return <ForkNotice story={story} {...notice} />;
    case 'continued':
      return <ContinuedNotice story={story} {...notice} />;
    case 'matched':
      return (
        <>
          <p>{i18n.t('notice.matched', { title: notice.title })}</p>
          {tabId !== undefined && (
            <DialogButton
              text={i18n.t('notice.otherStory')}
              title={i18n.t('notice.whichStory')}
              confirm={i18n.t('common.save')}
              onConfirm={(typed) => tell('correctMatch', { tabId, story: typed('story') || undefined })}
            >
              <StoryPicker
                label={i18n.t('nav.story')}
                none={i18n.t('notice.newStory')}
                offer={({ id, origin }) => origin === view.origin && id !== story}
              />
            </DialogButton>
          )}
        </>
      );
    case 'site-summary':
      return (
        <>
          <p>{notice.active ? i18n.t('notice.bothOn') : i18n.t('notice.siteSummary')}</p>
          {notice.text && (
            <DialogButton
              text={i18n.t('notice.importSummary')}
              title={i18n.t('notice.importSummaryTitle')}
              confirm={i18n.t('library.importConfirm')}
              onConfirm={() => tell('importSiteSummary', { story })}
            >
              <p>{i18n.t('notice.importSummaryText')}</p>
              <p class={layout.prose} dir="auto">
                {notice.text}
              </p>
            </DialogButton>
          )}
        </>
      );
    case 'message-summaries':
      return <MessageSummariesNotice story={story} summaries={notice.summaries} />;
    case 'partial':
      return (
        <>
          <p>{i18n.t('notice.partial')}</p>
          {onImportElsewhere ? (
            <Button onClick={onImportElsewhere}>{i18n.t('notice.importOlder')}</Button>
          ) : (
            <FileButton
              icon={FolderOpen}
              accept=".story,.txt"
              onFile={async (file) => (await transfer()).importFile(file, { olderPartOf: story })}
            >
              {i18n.t('notice.importOlder')}
            </FileButton>
          )}
        </>
      );
    case 'local-server': {
      const adopt = async () => {
        const { url } = await models.addServer({ url: notice.url });
        await tell('changeSettings', { story, set: { model: serverModelId(url) } });
      };
      return (
        <>
          <p>{i18n.t('notice.localServer', { url: notice.url })}</p>
          <Button onClick={adopt}>{i18n.t('notice.useServer')}</Button>
        </>
      );
    }
    case 'dropped':
      return <p>{i18n.t('notice.dropped', { passages: formatCount('passages', notice.passages) })}</p>;
    case 'changed':
      return <p>{i18n.t('notice.changed', notice.summaries)}</p>;
    case 'outdated':
      return <p>{i18n.t('notice.outdated', notice.summaries)}</p>;
    case 'over-budget':
      return <p>{i18n.t('notice.overBudget', notice.marks)}</p>;
    case 'rejected':
      return <p>{i18n.t('notice.rejected', notice.summaries)}</p>;
    case 'not-rewritten':
      return <p>{i18n.t('notice.notRewritten', notice.summaries)}</p>;
    case 'fell-back':
      return <p>{notice.detail}</p>;
    case 'private':
      return <p>{i18n.t('notice.private')}</p>;
  }
}
