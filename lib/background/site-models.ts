import { type Engine, EngineError } from '../engines/engine';
import { InputError } from '../errors';
import { changeSettings } from '../library/settings';
import { tokensOf } from '../memory/tree';
import type { Profile } from '../protocol/page';
import type { SiteModelView } from '../protocol/views';
import { backlogTokens } from '../scheduler/backlog';
import type { ModelSource } from '../scheduler/model-session';
import { turnStarts } from '../story/passage';
import type { OpenStory } from '../story-state/open-story';
import { readingTestTokens } from '../summarize/reading-test';
import type { Background } from './background';
import { modelConsent } from './consent';
import type { PageConnection } from './page-connection';

/** Tokens read and written for each token of story: its summary and facts, then folds and the digest. */
const COST_OF_A_TOKEN = 2.35;

const siteModelId = ({ id }: Profile) => `site:${id}`;

export const offeredBy = (page: PageConnection | undefined, id: string): Profile | undefined =>
  page?.info.profiles?.find((profile) => siteModelId(profile) === id);

type Site = Pick<OpenStory, 'store' | 'origin'>;

/** Those of `pages` that are of this site and reach the model, with a provider that the writer has agreed to. */
function lenders({ consents }: Background, pages: PageConnection[], { store, origin }: Site, id: string) {
  return pages.flatMap((page) => {
    const profile = page.sender.store === store && page.sender.origin === origin && offeredBy(page, id);
    return profile && consents.has(store, modelConsent(origin, profile)) ? { page, profile } : [];
  });
}

/** A site's own model, if the writer has agreed to it. A story's page says which that is, and failing that any other. */
export function siteModelSource(background: Background, story: OpenStory, id: string): ModelSource | undefined {
  const { store, origin } = story;
  const own = background.pageOf(story);
  const [lender] = lenders(background, own && offeredBy(own, id) ? [own] : background.pages, story, id);
  if (!lender) return undefined;
  const { provider, model, contextTokens } = lender.profile;
  const address = `${origin} ${provider}`;
  const scope = JSON.stringify([address, model, contextTokens, store === background.library.store]);

  const complete: Engine['complete'] = async (request, signal) => {
    const now = lenders(background, background.pages, { store, origin }, id);
    const same = now.find(({ profile }) => profile.provider === provider && profile.model === model);
    if (!same) throw new EngineError('unreachable', 'siteModel.outOfReach');
    return same.page.calls.complete(same.profile, request, signal);
  };
  return {
    id,
    scope,
    store,
    open: async () => ({ address, model, contextTokens, parallel: 1, metered: true, complete }),
  };
}

export function siteModelViews(background: Background, story: OpenStory): SiteModelView[] {
  const { passages } = story.input;
  const costs = {
    testTokens: readingTestTokens(true),
    backlogTokens: backlogTokens(story),
    hundredTurnTokens: Math.round((100 * COST_OF_A_TOKEN * tokensOf(passages)) / (turnStarts(passages).length || 1)),
  };
  return (background.pageOf(story)?.info.profiles ?? []).map((profile) => ({
    ...costs,
    model: siteModelId(profile),
    name: profile.name,
    provider: profile.provider,
    current: Boolean(profile.current),
    chosen: story.settings.model === siteModelId(profile),
    agreed: background.consents.has(story.store, modelConsent(story.origin, profile)),
  }));
}

interface Answer {
  model: string;
  provider?: string;
  agreed: boolean;
}

export async function agreeToSiteModel(background: Background, story: OpenStory, { model, provider, agreed }: Answer) {
  const { library, consents } = background;
  const profile = offeredBy(background.pageOf(story), model);
  if (!profile) throw new InputError('story.modelNotOffered');
  if (provider !== undefined && provider !== profile.provider) throw new InputError('siteModel.changed');
  await consents.set(story.store, modelConsent(story.origin, profile), agreed);
  if (agreed) {
    const named = backlogTokens(story);
    await changeSettings(library, story, { set: { model } });
    await library.scheduler.agree(story, named);
  } else if (story.settings.model === model) await changeSettings(library, story, { reset: ['model'] });
}
