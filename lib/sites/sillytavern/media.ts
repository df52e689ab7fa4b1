import type { ChatMessage, Context, Medium } from './context';

/** What SillyTavern sets aside, as of 1.19. */
const SMALL_PICTURE_TOKENS = 85;
const TILE_TOKENS = 170;
const TOKENS_A_SECOND = { video: 263, audio: 32 };
/** For what the page has yet to load: a wide picture, and the lengths that SillyTavern itself assumes. */
const UNSEEN = { width: 2048, height: 768, video: 40, audio: 300 };

/** The page draws only the newest messages, so a size is remembered once it has been seen. */
const sizes = new WeakMap<Medium, { width: number; height: number; seconds?: number }>();

/** The tokens that a message's pictures, videos and sounds take from the prompt. */
export function mediaTokens(site: Context, { extra }: ChatMessage): number {
  if (site.mainApi !== 'openai' || !Array.isArray(extra?.media)) return 0;
  const isGallery = (extra.media_display || site.powerUserSettings.media_display) === 'gallery';
  const sent = isGallery ? [extra.media[extra.media_index ?? 0] ?? extra.media[0]] : extra.media;
  return sent.reduce((sum, medium) => sum + (medium?.url ? tokensFor(site, medium) : 0), 0);
}

function tokensFor(site: Context, medium: Medium): number {
  const { type = 'image' } = medium;
  // The settings panel shows whether this kind is switched on and the model takes it.
  if (document.getElementById(`openai_${type}_inlining_supported`)?.dataset.ccToggle !== 'true') return 0;
  const size = sizeOf(medium);
  if (type !== 'image') return TOKENS_A_SECOND[type] * Math.ceil(size?.seconds || UNSEEN[type]);

  const { width, height } = size ?? UNSEEN;
  const quality = site.chatCompletionSettings.inline_image_quality || 'auto';
  if (quality === 'low' || (quality === 'auto' && Math.max(width, height) <= 512)) return SMALL_PICTURE_TOKENS;
  // It is scaled to 768 pixels on its shorter side, and cut into tiles of 512.
  const tiles = 2 * Math.ceil((1.5 * Math.max(width, height)) / Math.min(width, height));
  return SMALL_PICTURE_TOKENS + tiles * TILE_TOKENS;
}

function sizeOf(medium: Medium) {
  for (const shown of sizes.has(medium) ? [] : document.querySelectorAll('#chat :is(img, video, audio)')) {
    if (shown.getAttribute('src') !== medium.url) continue;
    if (shown instanceof HTMLImageElement && shown.naturalHeight > 0) {
      sizes.set(medium, { width: shown.naturalWidth, height: shown.naturalHeight });
    } else if (shown instanceof HTMLMediaElement && Number.isFinite(shown.duration)) {
      sizes.set(medium, { width: 0, height: 0, seconds: shown.duration });
    }
  }
  return sizes.get(medium);
}
