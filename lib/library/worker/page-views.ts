import { isOnThisMachine } from '../../engines/address';
import { SITES } from '../../sites/list';
import { readingTestTokens } from '../../summarize/reading-test';
import { backlogTokens } from '../maintenance';
import type { OpenStory } from '../open-story';
import type { Notice, Status } from '../status';
import { type PageFacts, statusOf, storyView } from '../story-view';
import type { SiteModelView, StoryView, TabView } from '../views';
import { modelConsent } from './consent';
import { type Hub, siteModelId } from './hub';
import type { Page } from './page';

export function tabView(hub: Hub, page?: Page): TabView {
  if (!page) return {};
  const { site: id, origin } = page.sender;
  const { name, confirmed } = SITES[id];
  const { heading, story } = page.binding;
  const consent = { allowed: !page.needsConsent, inPrivate: page.sender.store !== hub.library.store };
  const field = heading?.delivery === 'field' ? { name: heading.field ?? '', ...consent } : undefined;
  const site = { id, name, origin, confirmed, field };
  return story ? { site, story: fullStoryView(hub, story, page) } : { site, unreadable: page.trouble?.cause };
}

export function fullStoryView(hub: Hub, story: OpenStory, page = hub.pageOf(story)): StoryView {
  const view = storyView(hub.library, story, page && factsOf(page));
  const fellBack = hub.models.status(story.settings.model)?.fellBack;
  if (fellBack) view.notices.push({ code: 'fell-back', detail: fellBack });
  return view;
}

export function pageStatus(hub: Hub, page: Page): Status | undefined {
  return page.story ? statusOf(hub.library, page.story, factsOf(page)) : obstacleOf(page);
}

function obstacleOf({ trouble, needsConsent, binding }: Page): Status | undefined {
  if (trouble) return { code: trouble.kind, detail: trouble.cause };
  return needsConsent && binding.story
    ? { code: 'needs-field-consent', field: binding.heading?.field ?? '' }
    : undefined;
}

function factsOf(page: Page): PageFacts {
  const { story, heading, matched } = page.binding;
  const { ownSummary, rival, server } = page.facts;
  const isImported = story?.state.marks.edits.some(({ text }) => text === ownSummary?.text.trim());
  const text = isImported ? '' : (ownSummary?.text ?? '');
  const notices: (Notice | false | undefined)[] = [
    matched && { code: 'matched', title: matched.title },
    Boolean(text || rival) && { code: 'site-summary', text, active: Boolean(rival) },
    heading?.partial && { code: 'partial' },
    server !== undefined && isOnThisMachine(server) && !story?.settings.model && { code: 'local-server', url: server },
  ];
  return {
    obstacle: obstacleOf(page),
    isCopyOnly: heading?.delivery === 'copy',
    notices: notices.filter((notice) => typeof notice === 'object'),
  };
}

export function siteModelViews(hub: Hub, story: OpenStory): SiteModelView[] {
  return (hub.pageOf(story)?.facts.profiles ?? []).map((profile) => ({
    model: siteModelId(profile),
    name: profile.name,
    provider: profile.provider,
    testTokens: readingTestTokens(true),
    backlogTokens: backlogTokens(story),
    agreed: hub.consents.has(story.store, modelConsent(story.origin, profile)),
  }));
}
