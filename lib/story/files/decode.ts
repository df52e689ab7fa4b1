import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { chardet } from 'jschardet';

/** What Notepad and Word save text as, from the detector's name for each to the decoder's. */
const ENCODINGS: Record<string, string> = {
  'utf-8': 'utf-8',
  'utf-8-sig': 'utf-8',
  'utf-16': 'utf-16',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  cp1250: 'windows-1250',
  cp1251: 'windows-1251',
  cp1252: 'windows-1252',
  cp1254: 'windows-1254',
  cp932: 'shift_jis',
  cp949: 'euc-kr',
  gb18030: 'gb18030',
};

export function decodeText(bytes: Uint8Array): string {
  const options = { includeEncodings: Object.keys(ENCODINGS), maxBytes: bytes.length + 1, compatNames: false };
  return legacyHookDecode(bytes, ENCODINGS[chardet.detect(bytes, options).encoding ?? 'utf-8']);
}
