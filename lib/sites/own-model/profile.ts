import type { Profile } from '../../protocol/page';
import { CallError } from '../adapter';

/** The name of the profile that stands for whatever model the chat is using. */
export const CURRENT = 'current';

/**
 * The writer may have changed the site's connection since a call was sent to us. Their consent and the reading test
 * were for the old one, so the call waits until the worker has heard of the change and withdrawn it.
 */
export function stillOffered<Way extends { profile: Profile }>(asked: Profile, way: Way | undefined): Way {
  if (way?.profile.provider !== asked.provider || way.profile.model !== asked.model) throw new CallError('gave-way');
  return way;
}
