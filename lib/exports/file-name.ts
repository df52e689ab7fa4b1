/** In characters, which keeps a name in any script within the usual 255 bytes. */
const LONGEST = 56;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;

/** A name that is safe on any system, whatever the title holds. The extension includes its dot. */
export function fileName(title: string, extension: string): string {
  const words = title.slice(0, 1000).replace(/[\\/:*?"<>|~\p{C}\s]+/gu, ' ');
  const stem =
    [...words]
      .slice(0, LONGEST)
      .join('')
      .replace(/^[. -]+|[. ]+$/g, '') || 'Story';
  return `${WINDOWS_DEVICE.test(stem) ? '_' : ''}${stem}${extension}`;
}
