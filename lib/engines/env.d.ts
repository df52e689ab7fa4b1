interface ImportMetaEnv {
  /** Whether WebLLM's model libraries were packaged. Set by modules/engines.ts. */
  readonly WITH_WEBLLM: boolean;
}
