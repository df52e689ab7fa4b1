/** The evaluation was run wrongly, or on data that it cannot use. Only contributors read these, so they are not translated. */
export class UsageError extends Error {}
