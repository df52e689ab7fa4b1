import { isOnThisMachine } from '../engines/address';
import type { Notice, Status } from '../protocol/status';
import type { StoryView, TabView } from '../protocol/views';
import { SITES } from '../sites/list';
import { nameOf } from '../store/story-name';
import type { OpenStory } from '../story-state/open-story';
import { type PageReport, statusOf, storyView } from '../views/story';
import type { Background } from './background';
import { draftsConsent } from './consent';
import type { PageConnection } from './page-connection';
import { offeredBy } from './site-models';

export function tabView(background: Background, page?: PageConnection): TabView {
  if (!page) return {};
  const { site: id, origin } = page.sender;
  const { name, confirmed } = SITES[id];
  const { heading, story } = page.binding;
  const consent = { allowed: !page.needsConsent, inPrivate: page.sender.store !== background.library.store };
  const field = heading?.delivery === 'field' ? { name: heading.field ?? '', ...consent } : undefined;
  const site = { id, name, origin, confirmed, field };
  return story
    ? { site, story: fullStoryView(background, story, page), asksForModel: asksForModel(background, page) }
    : { site, unreadable: page.trouble?.cause };
}

export function fullStoryView(background: Background, story: OpenStory, page = background.pageOf(story)): StoryView {
  const view = storyView(background.library, story, page && reportOf(page));
  const fellBack = background.models.status(story.settings.model)?.fellBack;
  if (fellBack) view.notices.push({ code: 'fell-back', detail: fellBack });
  return view;
}

export function pageStatus(background: Background, page: PageConnection): Status | undefined {
  return page.story ? statusOf(background.library, page.story, reportOf(page)) : obstacleOf(page);
}

/** The story has outgrown its prompt, and the writer has yet to say whether it is to have a model. */
export function asksForModel(background: Background, page: PageConnection): boolean {
  const { story } = page;
  if (!story || story.settings.model || 'model' in story.state.settings) return false;
  return (
    !background.consents.has(story.store, draftsConsent(story.id)) && pageStatus(background, page)?.code === 'drafts'
  );
}

function obstacleOf({ trouble, needsConsent, binding }: PageConnection): Status | undefined {
  // A turn that was missed for want of consent must not hide the question.
  const isExplained = needsConsent && trouble?.cause === 'missed-turn';
  if (trouble && !isExplained) return { code: trouble.kind, detail: trouble.cause };
  return needsConsent && binding.story
    ? { code: 'needs-field-consent', field: binding.heading?.field ?? '' }
    : undefined;
}

function reportOf(page: PageConnection): PageReport {
  const { story, heading, matched } = page.binding;
  const { ownSummary, rival, server, messageSummaries = 0 } = page.info;
  const isImported = story?.state.marks.edits.some(({ text }) => text === ownSummary?.text.trim());
  const text = isImported ? '' : (ownSummary?.text ?? '');
  const summaries = messageSummaries - (story?.state.marks.notes.filter(({ sources }) => sources).length ?? 0);
  const hidden = page.copy.countHidden(page.binding.hiddenRule);
  const notices: (Notice | false | undefined)[] = [
    matched && { code: 'matched', title: nameOf(matched) },
    Boolean(text || rival) && { code: 'site-summary', text, active: Boolean(rival) },
    summaries > 0 && { code: 'message-summaries', summaries },
    hidden.remembered + hidden.leftOut > 0 && { code: 'hidden', ...hidden },
    heading?.partial && { code: 'partial' },
    server !== undefined && isOnThisMachine(server) && !story?.settings.model && { code: 'local-server', url: server },
  ];
  return {
    obstacle: obstacleOf(page),
    offersModel: offeredBy(page, story?.settings.model ?? '') !== undefined,
    isCopyOnly: heading?.delivery === 'copy',
    notices: notices.filter((notice) => typeof notice === 'object'),
  };
}
