// The build that a content security policy allows has no types of its own.
declare module 'msgpackr/unpack-no-eval' {
  const msgpackr: Pick<typeof import('msgpackr'), 'addExtension' | 'Unpackr'>;
  export default msgpackr;
}
